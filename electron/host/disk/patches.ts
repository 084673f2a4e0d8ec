import { applyChanges, type TextChange } from '#shared/plan/text'

/** A changed passage with a few unchanged words on each side, and where it starts in the text before. */
export type Patch = [from: number, before: string, after: string]

const margin = 48

/** Unlike changes, patches can be undone, and compared with another text, without the text that they belong to. */
export function patchesOf(text: string, changes: readonly TextChange[]): Patch[] {
  const patches: Patch[] = []
  let from = 0
  let after = ''
  for (const [index, change] of changes.entries()) {
    const previous = changes[index - 1]
    if (!previous || change.from - previous.to > 2 * margin) {
      from = Math.max(0, change.from - margin)
      after = text.slice(from, change.from)
    } else after += text.slice(previous.to, change.from)
    after += change.insert
    if ((changes[index + 1]?.from ?? Infinity) - change.to <= 2 * margin) continue
    const to = change.to + margin
    patches.push([from, text.slice(from, to), after + text.slice(change.to, to)])
  }
  return patches
}

export const applyPatches = (text: string, patches: Patch[]) =>
  applyChanges(
    text,
    patches.map(([from, before, after]) => ({ from, to: from + before.length, insert: after })),
  )

export function undoPatches(text: string, patches: Patch[]): string {
  let shift = 0
  const reversed = patches.map(([from, before, after]): Patch => {
    const patch: Patch = [from + shift, after, before]
    shift += after.length - before.length
    return patch
  })
  return applyPatches(text, reversed)
}
