import { editInPlace } from './field-edit'
import { appendBlock, createKillCondition, rewriteKillCondition } from './kill-edit'
import { lineEnd, oneLine, trimmed } from '../lines'
import type { Plan, Step, StepEdit } from '../model'
import { stepAt } from '../step-lookup'
import { isSeparator, opensSection, stepText } from './step-moves'
import { relabel, renumber, type Placed, type Slot } from './step-numbers'
import { markdownWriter, todoWriter, type StepWriter } from './step-writer'
import { rowWriter } from './row-writer'
import { taskWriter } from './task-writer'
import { insertAt, inTextOrder, replace, type Range, type TextChange } from '../text'

/**
 * The text changes that carry out a batch of edits. Moves happen in the order given, and a new step follows
 * the step that it names wherever that ends up. Of two edits to one title or field, the last wins.
 * Throws a RangeError for a step that the plan lacks, or for empty text.
 */
export function editSteps(plan: Plan, edits: readonly StepEdit[]): TextChange[] {
  const writer = writerFor(plan)
  const { slots, orphans } = arrange(plan, edits)
  renumber(slots)
  const rewrites = rewritesOf(plan, edits, writer)

  const outside: TextChange[] = []
  const kill = edits.findLast((edit) => edit.kind === 'kill')
  if (kill) {
    const wording = wordingOf(kill.text)
    const change = rewriteKillCondition(plan, wording)
    const holder = change && stepAt(plan, change.from)
    const survives = slots.some(({ holds }) => holds.some(({ step }) => step === holder))
    if (change && holder && survives) rewrites.set(holder, [...(rewrites.get(holder) ?? []), change])
    else outside.push(change && !holder ? change : createKillCondition(plan, wording))
  }
  const changes =
    orphans.length > 0
      ? [firstSteps(plan, orphans, writer)]
      : rewriteSlots(plan.text, slots, rewrites, writer)
  // Of two insertions at one offset the first comes first: a section precedes the steps, unless it ends the plan.
  const atEnd = outside[0]?.from === plan.text.length
  return inTextOrder(atEnd ? [...changes, ...outside] : [...outside, ...changes]).filter(
    ({ from, to, insert }) => plan.text.slice(from, to) !== insert,
  )
}

function writerFor(plan: Plan): StepWriter {
  const [first] = plan.steps
  if (first ? first.tag : plan.dialect === 'gsd') return taskWriter(plan.text)
  if (first && first.range.from < (plan.frontmatter?.range.to ?? 0)) return todoWriter(plan.text, plan.steps)
  if (plan.level?.startsWith('table:')) return rowWriter(plan.text)
  return markdownWriter(plan.text, plan.steps, plan.dialect === 'numbered' ? '[1] ' : '1. ')
}

const control = /[^\P{Cc}\n\t]/gu

function wordingOf(text: string): string {
  const wording = oneLine(text.replace(control, ' '))
  if (wording === '') throw new RangeError('The new text is empty. Say what it should be.')
  return wording
}

function stepNumbered({ steps }: Plan, number: number): Step {
  const step = steps[number - 1]
  if (!step) throw new RangeError(`There is no step ${number}: the plan has ${steps.length}.`)
  return step
}

/** Whether a step follows `first` in one section. */
const belongsWith = (plan: Plan, first: Step, step: Step) =>
  step.number >= first.number &&
  plan.steps.slice(first.number, step.number).every((each) => !opensSection(plan, each))

/** Decides what ends up where. `orphans` are the new steps of a plan that has none to stand beside. */
function arrange(plan: Plan, edits: readonly StepEdit[]): { slots: Slot[]; orphans: Placed[] } {
  const slots = plan.steps.map((step): Slot => ({ step, holds: [{ step }] }))
  const start: Placed[] = []
  const homes = new Map(slots.map(({ step, holds }) => [step, holds]))
  const placeOf = (number: number) => {
    const step = number === 0 ? undefined : stepNumbered(plan, number)
    const holds = (step && homes.get(step)) ?? start
    return { holds, at: step ? holds.findIndex((placed) => placed.step === step) : -1 }
  }
  for (const edit of edits) {
    if (edit.kind !== 'move') continue
    const step = stepNumbered(plan, edit.step)
    if (edit.step === edit.after) continue
    const from = placeOf(edit.step)
    from.holds.splice(from.at, 1)
    const to = placeOf(edit.after)
    const next = slots[slots.findIndex(({ holds }) => holds === to.holds) + 1]
    const isLast = edit.after > 0 && to.holds !== start && to.at === to.holds.length - 1
    const leads =
      isLast && next && opensSection(plan, next.step) && (edit.intoNext ?? belongsWith(plan, next.step, step))
    if (leads) next.holds.unshift({ step })
    else to.holds.splice(to.at + 1, 0, { step })
    homes.set(step, leads ? next.holds : to.holds)
  }
  for (const edit of edits.toReversed()) {
    if (edit.kind !== 'add') continue
    const { holds, at } = placeOf(edit.after)
    holds.splice(at + 1, 0, { text: wordingOf(edit.text) })
  }
  const deleted = new Set(
    edits.flatMap((edit) => (edit.kind === 'delete' ? [stepNumbered(plan, edit.step)] : [])),
  )
  slots[0]?.holds.unshift(...start)
  for (const slot of slots) slot.holds = slot.holds.filter(({ step }) => !step || !deleted.has(step))
  return { slots, orphans: slots.length === 0 ? start : [] }
}

const overlap = (a: Range, b: Range) =>
  (a.from < b.to && b.from < a.to) || (a.from === b.from && a.to === b.to && a.from < a.to)

function setField(plan: Plan, step: Step, name: string, typed: string, writer: StepWriter): TextChange[] {
  if (!/^(?!tasks?$)[a-z][a-z_-]{0,23}$/.test(name))
    throw new RangeError(`A step cannot have a field named "${name}".`)
  const text = typed.replace(control, '')
  const title = name === 'name' && wordingOf(text)
  const change = editInPlace(plan, step, name, text)
  return change ? [change] : title ? writer.retitle(step, title) : writer.setField(step, name, text)
}

function rewritesOf(plan: Plan, edits: readonly StepEdit[], writer: StepWriter): Map<Step, TextChange[]> {
  const latest = new Map<string, Extract<StepEdit, { kind: 'edit' | 'field' }>>()
  for (const edit of edits) {
    if (edit.kind === 'edit') latest.set(`${edit.step} name`, edit)
    if (edit.kind === 'field') latest.set(`${edit.step} ${edit.name}`, edit)
  }
  const rewrites = new Map<Step, TextChange[]>()
  for (const edit of latest.values()) {
    const step = stepNumbered(plan, edit.step)
    const changes =
      edit.kind === 'edit'
        ? writer.retitle(step, wordingOf(edit.text))
        : setField(plan, step, edit.name, edit.text, writer)
    const earlier = (rewrites.get(step) ?? []).filter(
      (old) => !changes.some((change) => overlap(old, change)),
    )
    rewrites.set(step, [...earlier, ...changes])
  }
  return rewrites
}

function rewriteSlots(
  text: string,
  slots: readonly Slot[],
  rewrites: Map<Step, TextChange[]>,
  writer: StepWriter,
): TextChange[] {
  /** What lies between a step and the next, if that is only a separator. */
  const gapAfter = (index: number) => {
    const [step, next] = [slots[index]?.step, slots[index + 1]?.step]
    const gap = step && next ? text.slice(step.range.to, next.range.from) : undefined
    return gap !== undefined && isSeparator(gap) ? gap : undefined
  }
  const changesIn = (step: Step, label?: string) => {
    const own = rewrites.get(step) ?? []
    return [
      ...own,
      ...relabel(text, step, label).filter((change) => !own.some((other) => overlap(other, change))),
    ]
  }
  const labelled = slots.find(({ step }) => step.label)?.step
  const write = ({ step, label, text: wording = '' }: Placed, beside: Step) => {
    if (!step) return writer.create(wording, label, label && !beside.label ? labelled : beside)
    return stepText(text, step, changesIn(step, label))
  }

  const changes: TextChange[] = []
  for (let index = 0; index < slots.length; index++) {
    const slot = slots[index]
    if (!slot) break
    const { step, holds } = slot
    const separator = gapAfter(index) || gapAfter(index - 1) || writer.separator
    const own = holds.findIndex((placed) => placed.step === step)
    const written = (list: Placed[]) => list.map((placed) => write(placed, step)).join(separator)
    if (own !== -1) {
      if (own > 0) changes.push(insertAt(step.range.from, written(holds.slice(0, own)) + separator))
      for (const change of changesIn(step, holds[own]?.label)) changes.push(change)
      if (own < holds.length - 1)
        changes.push(insertAt(step.range.to, separator + written(holds.slice(own + 1))))
    } else if (holds.length > 0) changes.push(replace(step.range, written(holds)))
    else {
      const before = gapAfter(index - 1)
      while (gapAfter(index) !== undefined && slots[index + 1]?.holds.length === 0) index++
      const range = { from: step.range.from, to: slots[index]?.step.range.to ?? step.range.to }
      changes.push(replace(withSeparator(text, range, before, gapAfter(index)), ''))
    }
  }
  return changes
}

/** Steps that go take one separator with them. */
function withSeparator(text: string, { from, to }: Range, before?: string, after?: string): Range {
  if (after !== undefined) return { from, to: to + after.length }
  if (before !== undefined) return { from: from - before.length, to }
  if (text[from - 1] !== '\n' || text[to] !== '\n') return { from, to }
  const blankAround = text[from - 2] === '\n' && text[to + 1] === '\n'
  return { from, to: to + (blankAround ? 2 : 1) }
}

function firstSteps(plan: Plan, added: readonly Placed[], writer: StepWriter): TextChange {
  const { text } = plan
  const steps = added
    .map((placed, index) => writer.create(placed.text ?? '', String(index + 1), undefined))
    .join(writer.separator)
  if (plan.dialect === 'gsd') {
    const wrapper = plan.tags.find(({ name }) => name === 'tasks')
    return wrapper
      ? insertAt(wrapper.content.from, `\n${steps}\n`)
      : appendBlock(text, `<tasks>\n\n${steps}\n\n</tasks>`)
  }
  const heading = plan.headings.find(({ title }) => /^(?:steps|шаги)$/i.test(title))
  if (!heading) return appendBlock(text, `## ${plan.language === 'ru' ? 'Шаги' : 'Steps'}\n\n${steps}`)
  const end = trimmed(text, { from: heading.range.from, to: heading.end }).to
  return insertAt(lineEnd(text, end), `\n\n${steps}`)
}
