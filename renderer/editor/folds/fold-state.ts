import { type EditorState, StateEffect, StateField, type Transaction } from '@codemirror/state'
import { diagramsIn } from '#shared/blocks/diagram-blocks'
import { hasTextBesideFields } from '#shared/blocks/frontmatter-summary'
import { invisibleRuns } from '#shared/plan/characters'
import type { Plan } from '#shared/plan/model'
import type { Range } from '#shared/plan/text'
import { findingsIn } from '../findings/places'
import { isFinding, reasonsToShow } from '../fold-reasons'
import { parsed } from '../outline'
import { propsOf } from '../props'

/** Whole lines that a summary or a picture stands for. */
export type Fold = Range & {
  open: boolean
  /** The text, as it was last parsed. */
  source: string
  /** The text says more than its summary or picture does. */
  saysMore: boolean
  /** Why it should show. Only a new reason opens it, so that it can be closed by hand. */
  reasons: string[]
} & ({ kind: 'frontmatter'; plan: Plan } | { kind: 'diagram' })

/** Opens or closes the fold that starts at an offset. */
export const setFold = StateEffect.define<{ at: number; open: boolean }>()
/** Tells that a diagram, given by its source, has failed or says more than its picture. */
export const diagramSaysMore = StateEffect.define<string>()

function foldsOf(plan: Plan): Fold[] {
  const { text, frontmatter } = plan
  const closed = ({ from, to }: Range, source: string) => ({
    from,
    to,
    source,
    open: false,
    reasons: [],
    saysMore: text.slice(from, to).search(invisibleRuns) !== -1,
  })
  const diagrams = diagramsIn(plan).map(({ range, source, bare }): Fold => {
    const fold = closed(range, source)
    return { ...fold, kind: 'diagram', saysMore: fold.saysMore || !bare }
  })
  if (!frontmatter) return diagrams
  const head = closed(frontmatter.range, text.slice(frontmatter.range.from, frontmatter.range.to))
  const saysMore = head.saysMore || hasTextBesideFields(text, frontmatter)
  return [{ ...head, kind: 'frontmatter', plan, saysMore }, ...diagrams]
}

/**
 * The runs of lines that a fold hides while it is closed. A line with a finding is never among them. Half of all GSD
 * plans have a finding in the frontmatter, so there it shows only its own line, under the summary.
 */
export function foldedLines(state: EditorState, fold: Range): Range[] {
  const { doc } = state
  const whole = { from: doc.lineAt(fold.from).from, to: doc.lineAt(fold.to).to }
  const runs: Range[] = []
  let { from } = whole
  for (const finding of findingsIn(state, whole)) {
    const line = doc.lineAt(finding.from)
    if (line.from > from) runs.push({ from, to: line.from - 1 })
    from = Math.max(from, line.to + 1)
  }
  return [...runs, { from, to: whole.to }].filter((run) => run.from < run.to)
}

const isOn = ({ from, to }: Range, at: number) => from <= at && at <= to

/** A caret rests at the start of a plan that nobody has touched, so that offset counts only in Edit mode. */
function holdsCaret(state: EditorState, { from, to }: Range) {
  const { head, empty } = state.selection.main
  return (
    head <= to && (head > from || (head === from && empty && (from > 0 || propsOf(state).mode === 'edit')))
  )
}

function withReasons(state: EditorState, fold: Fold): Fold {
  const reasons = reasonsToShow(state, fold).filter((reason) => fold.kind === 'diagram' || !isFinding(reason))
  if (fold.saysMore) reasons.push('text')
  if (
    holdsCaret(state, fold) &&
    foldedLines(state, fold).some((lines) => isOn(lines, state.selection.main.head))
  )
    reasons.push('caret')
  const isNew = reasons.some((reason) => !fold.reasons.includes(reason))
  if (!isNew && reasons.length === fold.reasons.length) return fold
  return { ...fold, reasons, open: fold.open || isNew }
}

/** The folds of the latest parse, each as open as the one that was at its place. */
function reread(state: EditorState, before: Fold[]): Fold[] {
  const last = state.field(parsed)
  if (!last) return []
  const earlier = new Map(before.map((fold) => [fold.from, fold]))
  return foldsOf(last.plan).map((fold) => {
    const was = earlier.get(fold.from)
    if (!was) return fold
    const saysMore = fold.saysMore || (was.saysMore && was.source === fold.source)
    return { ...fold, saysMore, open: was.open, reasons: was.reasons }
  })
}

function follow(fold: Fold, { changes, docChanged, effects }: Transaction): Fold {
  let now = fold
  if (docChanged) {
    const open = fold.open || changes.touchesRange(fold.from, fold.to) !== false
    now = { ...fold, open, from: changes.mapPos(fold.from, -1), to: changes.mapPos(fold.to, 1) }
  }
  for (const effect of effects)
    if (effect.is(setFold) && effect.value.at === now.from) now = { ...now, open: effect.value.open }
    else if (effect.is(diagramSaysMore) && effect.value === now.source) now = { ...now, saysMore: true }
  return now
}

/** A fold opens by itself, and closes only by hand, so that the page never shrinks under the reader. */
export const foldState = StateField.define<Fold[]>({
  create: (state) => reread(state, []).map((fold) => withReasons(state, fold)),
  update(before, transaction) {
    const { state, startState } = transaction
    const moved = before.map((fold) => follow(fold, transaction))
    const fresh = state.field(parsed)?.plan !== startState.field(parsed)?.plan
    const folds = (fresh ? reread(state, moved) : moved).map((fold) => withReasons(state, fold))
    return folds.length === before.length && folds.every((fold, at) => fold === before[at]) ? before : folds
  },
})
