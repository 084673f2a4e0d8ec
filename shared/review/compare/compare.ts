import type { Plan, Step } from '../../plan/model'
import { applyChanges, replace, type Range, type TextChange } from '../../plan/text'
import { crossings } from './crossings'
import { quoted } from '../describe'
import { diffText } from '../text/diff'
import { squash } from '../anchors/quotes'
import { contains, landed, moveRange, shifted } from '../text/ranges'
import { matchSteps, movedSteps, unnumbered } from './step-matching'

export interface ChangePart {
  kind: 'same' | 'added' | 'removed'
  text: string
  /** The index of the edit that added or removed it. */
  edit?: number
}

/** One passage that differs, in the old text and in the new. */
export interface Edit {
  was: Range
  now: Range
}

export interface PlanChange {
  /** `text` is a change outside any step. A step that was both moved and edited gives two changes. */
  kind: 'added' | 'removed' | 'moved' | 'edited' | 'text'
  label: string
  before?: Step
  after?: Step
  /** In the new text. Empty for a removal. */
  range: Range
  /** For a step that was added, removed or moved, there is one: the whole step. */
  edits: Edit[]
  /** For a step that moved past a heading or other text, the line that it now stands below. */
  section?: string
  /** In the old text. Absent for an added step. */
  was?: Range
  /** Word by word, with long unchanged runs shortened. */
  parts: ChangePart[]
}

const shownContext = 50

function shortened(text: string, first: boolean, last: boolean) {
  if (text.length <= 3 * shownContext) return text
  const head = first ? '' : text.slice(0, shownContext).replace(/\s\S{0,20}$|[\uD800-\uDBFF]$/, '')
  const tail = last ? '' : text.slice(-shownContext).replace(/^\S{0,20}\s|^[\uDC00-\uDFFF]/, '')
  return `${head} … ${tail}`
}

/** `changes` all lie within `range` of the old text. */
export function partsOf(
  old: string,
  changes: TextChange[],
  range: Range = { from: 0, to: old.length },
): ChangePart[] {
  let done = range.from
  const parts = changes.flatMap(({ from, to, insert }, index): ChangePart[] => {
    const same = shortened(old.slice(done, from), index === 0, false)
    done = to
    return [
      { kind: 'same', text: same },
      { kind: 'removed', text: old.slice(from, to), edit: index },
      { kind: 'added', text: insert, edit: index },
    ]
  })
  parts.push({ kind: 'same', text: shortened(old.slice(done, range.to), false, true) })
  return parts.filter(({ text }) => text)
}

const slice = ({ text }: Plan, { from, to }: Range) => text.slice(from, to)

/** The changes to the old text that give a step and its substeps the numbers that they have now. */
export function renumbering(after: Plan, old: Step, now: Step): TextChange[] {
  const numbers = ({ label, substeps }: Step, later: Step | undefined): TextChange[] => [
    ...(label && later?.label && contains(old.range, label.range)
      ? [replace(label.range, slice(after, later.label.range))]
      : []),
    ...substeps.flatMap((substep, index) => numbers(substep, later?.substeps[index])),
  ]
  return numbers(old, now)
}

function edited(before: Plan, after: Plan, old: Step, now: Step): PlanChange | undefined {
  const [oldText, newText] = [unnumbered(before, old), unnumbered(after, now)]
  // A wider number indents the lines below it.
  const wider = old.label?.value.length !== now.label?.value.length
  if (oldText === newText || (wider && squash(oldText) === squash(newText))) return undefined
  const numbers = renumbering(after, old, now).map((change) => shifted(change, -old.range.from))
  const renumbered = applyChanges(slice(before, old.range), numbers)
  const oldNumbers = landed(numbers).map(({ was, now: range }) =>
    replace(range, ' '.repeat(was.to - was.from)),
  )
  const changes = diffText(renumbered, slice(after, now.range))
  return {
    kind: 'edited',
    label: `Step ${now.number} edited`,
    before: old,
    after: now,
    range: now.range,
    was: old.range,
    edits: landed(changes).map((edit) => ({
      was: shifted(moveRange(edit.was, oldNumbers), old.range.from),
      now: shifted(edit.now, now.range.from),
    })),
    parts: partsOf(renumbered, changes),
  }
}

function stepChanges(
  before: Plan,
  after: Plan,
  matches: Map<Step, Step>,
  asked: ReadonlySet<Step>,
): PlanChange[] {
  const moved = movedSteps(before, matches, asked)
  const crossed = crossings(before, after, matches)
  const changes: PlanChange[] = []
  let gap = after.steps[0]?.range.from ?? Math.min(before.steps[0]?.range.from ?? 0, after.text.length)
  for (const old of before.steps) {
    const now = matches.get(old)
    const common = { before: old, was: old.range }
    if (!now) {
      const parts: ChangePart[] = [{ kind: 'removed', text: slice(before, old.range) }]
      const label = `Step ${old.number} removed`
      const range = { from: gap, to: gap }
      changes.push({
        ...common,
        kind: 'removed',
        label,
        range,
        edits: [{ was: old.range, now: range }],
        parts,
      })
      continue
    }
    if (moved.has(old) || crossed.has(old)) {
      const [previous, section] = [after.steps[now.number - 2], crossed.get(old)]
      const place = previous ? `after ${quoted(previous.title)}` : 'to the start'
      const label = `Step ${old.number} moved ${section && !moved.has(old) ? `below ${quoted(section)}` : place}`
      const parts: ChangePart[] = [{ kind: 'same', text: now.title }]
      const edits = [{ was: old.range, now: now.range }]
      changes.push({ ...common, kind: 'moved', label, after: now, range: now.range, edits, parts, section })
    } else gap = now.range.to
    const edit = edited(before, after, old, now)
    if (edit) changes.push(edit)
  }
  const origins = new Map([...matches].map(([old, now]) => [now, old]))
  let oldGap = before.steps[0]?.range.from ?? 0
  for (const now of after.steps) {
    const old = origins.get(now)
    if (old && !moved.has(old)) oldGap = old.range.to
    if (old) continue
    const edits = [{ was: { from: oldGap, to: oldGap }, now: now.range }]
    const parts: ChangePart[] = [{ kind: 'added', text: slice(after, now.range) }]
    changes.push({
      kind: 'added',
      label: `Step ${now.number} added`,
      after: now,
      range: now.range,
      edits,
      parts,
    })
  }
  return changes
}

/** A plan's text without its steps and the blank lines and rules after them, and the way back to the plan's offsets. */
function outsideSteps(plan: Plan) {
  const pieces: { at: number; offset: number }[] = []
  const spacing = /(?:[ \t]*(?:-{3,}[ \t]*)?\n)*/y
  let [text, done] = ['', 0]
  for (const { from, to } of [...plan.steps.map((step) => step.range), { from: Infinity, to: 0 }]) {
    if (from > done) pieces.push({ at: text.length, offset: done })
    text += plan.text.slice(done, from)
    spacing.lastIndex = to
    done = to + (spacing.exec(plan.text)?.[0].length ?? 0)
  }
  const offsetOf = (at: number, isEnd: boolean) => {
    const piece = pieces.findLast((other) => other.at < at || (other.at === at && !isEnd))
    return piece ? piece.offset + at - piece.at : 0
  }
  const rangeOf = ({ from, to }: Range) => ({ from: offsetOf(from, false), to: offsetOf(to, to > from) })
  return { text, rangeOf }
}

export function labelOutsideSteps({ headings, frontmatter }: Plan, { from }: Range): string {
  if (from < (frontmatter?.range.to ?? 0)) return 'Frontmatter changed'
  const heading = headings.findLast((other) => other.range.from <= from)
  return `Text changed${heading ? ` under ${quoted(heading.title)}` : ''}`
}

/** Where in the new text a change first shows. */
const startOf = ({ edits, range }: PlanChange) => (edits[0]?.now ?? range).from

export const inPlanOrder = (a: PlanChange, b: PlanChange) =>
  startOf(a) - startOf(b) || a.range.to - b.range.to

function textChanges(before: Plan, after: Plan): PlanChange[] {
  const [old, now] = [outsideSteps(before), outsideSteps(after)]
  const groups: { was: Range; range: Range; changes: TextChange[]; edits: Edit[] }[] = []
  let shift = 0
  for (const change of diffText(old.text, now.text)) {
    const range = { from: change.from + shift, to: change.from + shift + change.insert.length }
    shift = range.to - change.to
    const edit = { was: old.rangeOf(change), now: now.rangeOf(range) }
    const last = groups.at(-1)
    if (last && !old.text.slice(last.was.to, change.from).includes('\n')) {
      last.was.to = change.to
      last.range.to = range.to
      last.changes.push(change)
      last.edits.push(edit)
    } else groups.push({ was: { from: change.from, to: change.to }, range, changes: [change], edits: [edit] })
  }
  return groups.map(({ was, range, changes, edits }) => {
    const wholeLines = changes.every(({ from, to, insert }) =>
      (insert || old.text.slice(from, to)).endsWith('\n'),
    )
    const lineEnd = old.text.indexOf('\n', was.to)
    const lines = {
      from: was.from && old.text.lastIndexOf('\n', was.from - 1) + 1,
      to: wholeLines ? was.to : lineEnd === -1 ? old.text.length : lineEnd,
    }
    const place = now.rangeOf(range)
    return {
      kind: 'text',
      label: labelOutsideSteps(after, place),
      edits,
      range: place,
      was: old.rangeOf(was),
      parts: partsOf(old.text, changes, lines),
    }
  })
}

/** In the new plan's order. Renumbering is no change. `askedToMove` settles which of two steps that traded places moved. */
export function comparePlans(
  before: Plan,
  after: Plan,
  matches = matchSteps(before, after),
  askedToMove: ReadonlySet<Step> = new Set(),
): PlanChange[] {
  if (before.text === after.text) return []
  return [...stepChanges(before, after, matches, askedToMove), ...textChanges(before, after)].sort(
    inPlanOrder,
  )
}
