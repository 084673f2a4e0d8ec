import type { Plan, Step } from '../plan/model'
import { applyChanges, type Range, type TextChange } from '../plan/text'
import { quoted } from './describe'
import { diffText } from './diff'
import { squash } from './quotes'
import { matchSteps, movedSteps, unnumbered } from './step-matching'

export interface ChangePart {
  kind: 'same' | 'added' | 'removed'
  text: string
}

export interface PlanChange {
  /** `text` is a change outside any step. A step that was both moved and edited gives two changes. */
  kind: 'added' | 'removed' | 'moved' | 'edited' | 'text'
  label: string
  before?: Step
  after?: Step
  /** In the new text. Empty for a removal. */
  range: Range
  /** Where in the new text an edited step first differs. */
  firstEdit?: number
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
function partsOf(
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
      { kind: 'removed', text: old.slice(from, to) },
      { kind: 'added', text: insert },
    ]
  })
  parts.push({ kind: 'same', text: shortened(old.slice(done, range.to), false, true) })
  return parts.filter(({ text }) => text)
}

const slice = ({ text }: Plan, { from, to }: Range) => text.slice(from, to)

/** An old step's text, with the numbers that it and its substeps have now. */
function withNumbersOf(before: Plan, after: Plan, old: Step, now: Step): string {
  const { from, to } = old.range
  const numbers = ({ label, substeps }: Step, later: Step | undefined): TextChange[] => [
    ...(label && later?.label && label.range.from >= from && label.range.to <= to
      ? [
          {
            from: label.range.from - from,
            to: label.range.to - from,
            insert: slice(after, later.label.range),
          },
        ]
      : []),
    ...substeps.flatMap((substep, index) => numbers(substep, later?.substeps[index])),
  ]
  return applyChanges(slice(before, old.range), numbers(old, now))
}

function edited(before: Plan, after: Plan, old: Step, now: Step): PlanChange | undefined {
  const [oldText, newText] = [unnumbered(before, old), unnumbered(after, now)]
  // A wider number indents the lines below it.
  const wider = old.label?.value.length !== now.label?.value.length
  if (oldText === newText || (wider && squash(oldText) === squash(newText))) return undefined
  const renumbered = withNumbersOf(before, after, old, now)
  const edits = diffText(renumbered, slice(after, now.range))
  return {
    kind: 'edited',
    label: `Step ${now.number} edited`,
    before: old,
    after: now,
    range: now.range,
    was: old.range,
    firstEdit: now.range.from + (edits[0]?.from ?? 0),
    parts: partsOf(renumbered, edits),
  }
}

function stepChanges(before: Plan, after: Plan, asked: ReadonlySet<Step>): PlanChange[] {
  const matches = matchSteps(before, after)
  const moved = movedSteps(before, matches, asked)
  const changes: PlanChange[] = []
  let gap = after.steps[0]?.range.from ?? Math.min(before.steps[0]?.range.from ?? 0, after.text.length)
  for (const old of before.steps) {
    const now = matches.get(old)
    const common = { before: old, was: old.range }
    if (!now) {
      const parts: ChangePart[] = [{ kind: 'removed', text: slice(before, old.range) }]
      const label = `Step ${old.number} removed`
      changes.push({ ...common, kind: 'removed', label, range: { from: gap, to: gap }, parts })
      continue
    }
    if (moved.has(old)) {
      const previous = after.steps[now.number - 2]
      const label = `Step ${old.number} moved ${previous ? `after ${quoted(previous.title)}` : 'to the start'}`
      const parts: ChangePart[] = [{ kind: 'same', text: now.title }]
      changes.push({ ...common, kind: 'moved', label, after: now, range: now.range, parts })
    } else gap = now.range.to
    const edit = edited(before, after, old, now)
    if (edit) changes.push(edit)
  }
  const known = new Set(matches.values())
  for (const now of after.steps.filter((step) => !known.has(step))) {
    const parts: ChangePart[] = [{ kind: 'added', text: slice(after, now.range) }]
    changes.push({ kind: 'added', label: `Step ${now.number} added`, after: now, range: now.range, parts })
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

function textChanges(before: Plan, after: Plan): PlanChange[] {
  const [old, now] = [outsideSteps(before), outsideSteps(after)]
  const groups: { was: Range; range: Range; changes: TextChange[] }[] = []
  let shift = 0
  for (const change of diffText(old.text, now.text)) {
    const range = { from: change.from + shift, to: change.from + shift + change.insert.length }
    shift = range.to - change.to
    const last = groups.at(-1)
    if (last && !old.text.slice(last.was.to, change.from).includes('\n')) {
      last.was.to = change.to
      last.range.to = range.to
      last.changes.push(change)
    } else groups.push({ was: { from: change.from, to: change.to }, range, changes: [change] })
  }
  return groups.map(({ was, range, changes }) => {
    const wholeLines = changes.every(({ from, to, insert }) =>
      (insert || old.text.slice(from, to)).endsWith('\n'),
    )
    const lineEnd = old.text.indexOf('\n', was.to)
    const lines = {
      from: was.from && old.text.lastIndexOf('\n', was.from - 1) + 1,
      to: wholeLines ? was.to : lineEnd === -1 ? old.text.length : lineEnd,
    }
    const place = now.rangeOf(range)
    const heading = after.headings.findLast((other) => other.range.from <= place.from)
    const inFrontmatter = place.from < (after.frontmatter?.range.to ?? 0)
    return {
      kind: 'text',
      label: inFrontmatter
        ? 'Frontmatter changed'
        : `Text changed${heading ? ` under ${quoted(heading.title)}` : ''}`,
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
  askedToMove: ReadonlySet<Step> = new Set(),
): PlanChange[] {
  if (before.text === after.text) return []
  return [...stepChanges(before, after, askedToMove), ...textChanges(before, after)].sort(
    (a, b) => a.range.from - b.range.from || a.range.to - b.range.to,
  )
}
