import { ChangeSet, Text } from '@codemirror/state'
import { inTextOrder, type Range, type TextChange } from '../plan/text'

/** Changes that a person made with nobody else's in between. A `Text` shares what did not change, so it is cheap to keep. */
interface Run {
  before: Text
  changes: ChangeSet
  after: Text
}

/** What one Undo takes back. It has several runs when other changes arrived during a burst of typing. */
type Edit = Run[]

/** The changes to make, or why there are none: no edit is left, or someone has changed the edit's words. */
export type Undone = TextChange[] | 'nothing' | 'overtaken'

/** Typing with no longer pause than this is one edit. */
const pauseMs = 500
const mostEdits = 500
/** How many characters of its line, on each side, belong to a passage at least. */
const leastContext = 16
/** Each passage costs a search of the text, so a Replace All with more than this counts as one long passage. */
const mostPassages = 200

const asText = (text: Text | string) => (typeof text === 'string' ? Text.of(text.split('\n')) : text)

function listOf(changes: ChangeSet): TextChange[] {
  const list: TextChange[] = []
  changes.iterChanges((from, to, _from, _to, insert) => list.push({ from, to, insert: insert.toString() }))
  return list
}

/** A plan holds no NUL, so one at each end lets a search match the start and the end of the text too. */
const framed = (text: Text) => `\0${text.toString()}\0`

function onlyIndex(text: string, part: string): number | undefined {
  const at = text.indexOf(part)
  return at !== -1 && !text.includes(part, at + 1) ? at : undefined
}

/** A passage with enough of its surroundings to tell it from every other place, and from the text before the edit. */
function withContext(before: string, after: string, { from, to }: Range): Range {
  const lineEnd = after.indexOf('\n', to)
  let start = Math.max(0, from - leastContext, after.lastIndexOf('\n', from - 1))
  let end = Math.min(to + leastContext, lineEnd === -1 ? after.length : lineEnd + 1)
  for (let more = leastContext; start > 0 || end < after.length; more *= 2) {
    const words = after.slice(start, end)
    if (onlyIndex(after, words) !== undefined && !before.includes(words)) break
    start = Math.max(0, start - more)
    end = Math.min(after.length, end + more)
  }
  return { from: start, to: end }
}

/** The changes that take a run back from `text`, if every passage of it still reads as the run left it. */
function reversal(run: Run, text: Text): ChangeSet | undefined {
  const inverse = run.changes.invert(run.before)
  if (text.eq(run.after)) return inverse
  const [before, after, now] = [framed(run.before), framed(run.after), framed(text)]
  const passages = listOf(inverse)
  const span = { from: passages[0]?.from ?? 0, to: passages.at(-1)?.to ?? 0 }
  const shiftOf = ({ from, to }: Range) => {
    const context = withContext(before, after, { from: from + 1, to: to + 1 })
    const at = onlyIndex(now, after.slice(context.from, context.to))
    return at === undefined ? undefined : at - context.from
  }
  const asOne = passages.length > mostPassages
  const shared = asOne ? shiftOf(span) : undefined
  const changes: TextChange[] = []
  for (const passage of passages) {
    const shift = asOne ? shared : shiftOf(passage)
    if (shift === undefined || passage.from + shift < (changes.at(-1)?.to ?? 0)) return undefined
    changes.push({ from: passage.from + shift, to: passage.to + shift, insert: passage.insert })
  }
  return ChangeSet.of(changes, text.length)
}

/**
 * One person's edits of one plan. An edit is taken back whole, and only while what it wrote and the words beside that
 * read as it left them. Otherwise it is dropped, and the text stays as it is.
 *
 * Edits are found by their words. Yjs's undo manager goes by the identity of characters, which a write of the file
 * does not keep: after `git checkout` it would remove half of an edit, or restore a step that is back already.
 */
export class UndoHistory {
  readonly #stacks: Record<'undo' | 'redo', Edit[]> = { undo: [], redo: [] }
  #lastTyped = -Infinity

  /** Notes changes that this person made to `text`. Those with a time are typing, and join the typing just before. */
  record(text: Text | string, made: ChangeSet | readonly TextChange[], typedAt?: number): void {
    const before = asText(text)
    const changes = made instanceof ChangeSet ? made : ChangeSet.of(inTextOrder(made), before.length)
    if (changes.empty) return
    const { undo, redo } = this.#stacks
    const edit = typedAt !== undefined && typedAt - this.#lastTyped < pauseMs ? (undo.pop() ?? []) : []
    const last = edit.at(-1)?.after.eq(before) ? edit.pop() : undefined
    const after = changes.apply(before)
    edit.push({ before: last?.before ?? before, changes: last?.changes.compose(changes) ?? changes, after })
    undo.push(edit)
    if (undo.length > mostEdits) undo.shift()
    redo.length = 0
    this.#lastTyped = typedAt ?? -Infinity
  }

  /** The caller makes the changes to `text`, and does not record them. */
  travel(direction: 'undo' | 'redo', text: Text | string): Undone {
    this.#lastTyped = -Infinity
    const edit = this.#stacks[direction].pop()
    if (!edit) return 'nothing'
    const before = asText(text)
    let after = before
    let changes = ChangeSet.empty(before.length)
    for (const run of edit.toReversed()) {
      const back = reversal(run, after)
      if (!back) return 'overtaken'
      changes = changes.compose(back)
      after = back.apply(after)
    }
    this.#stacks[direction === 'undo' ? 'redo' : 'undo'].push([{ before, changes, after }])
    return listOf(changes)
  }
}
