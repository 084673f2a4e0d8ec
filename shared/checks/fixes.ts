import type { Fix } from '../plan/model'
import { inTextOrder, type TextChange } from '../plan/text'
import type { Diagnostic } from './model'

/** No fix, where the change could not be worked out. */
export const fix = (title: string, change: TextChange | undefined): Fix | undefined =>
  change && { title, changes: [change] }

/** A fix that names another file, symbol, line or script: the one that the plan most likely meant. */
export const changeTo = (meant: string, changes: TextChange[]): Fix => ({
  title: `Change to ${meant}`,
  changes,
  guess: true,
})

/** Whether `check --fix` makes the finding's fix, which nobody looks at first. */
export const hasSureFix = ({ fix }: Pick<Diagnostic, 'fix'>) => !!fix && !fix.guess

/**
 * The changes of as many fixes as can be made together. Each fix is taken whole or not at all, and one that
 * overlaps or repeats another is left out: check again to get the rest.
 */
export function compatibleFixes(diagnostics: readonly Pick<Diagnostic, 'fix'>[]): TextChange[] {
  const distinct = new Map(diagnostics.map(({ fix }) => [JSON.stringify(fix?.changes), fix?.changes ?? []]))
  const changes = [...distinct.values()]
    .flatMap((owner) => owner.map((change) => ({ change, owner })))
    .sort((a, b) => a.change.from - b.change.from || a.change.to - b.change.to)
  const dropped = new Set<TextChange[]>()
  let reached = 0
  for (const { change, owner } of changes) {
    if (change.from < reached) dropped.add(owner)
    if (!dropped.has(owner)) reached = change.to
  }
  return inTextOrder(changes.filter(({ owner }) => !dropped.has(owner)).map(({ change }) => change))
}
