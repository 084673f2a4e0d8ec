import { linesIn, opensLine } from '../lines'
import type { Step } from '../model'
import { insertAt, replace, type TextChange } from '../text'

/** Ways to count other than in digits. */
const sequences = [
  'A B C D E F G H I J K L M N O P Q R S T U V W X Y Z',
  'I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX',
  '一 二 三 四 五 六 七 八 九 十 十一 十二 十三 十四 十五 十六 十七 十八 十九 二十',
  '① ② ③ ④ ⑤ ⑥ ⑦ ⑧ ⑨ ⑩ ⑪ ⑫ ⑬ ⑭ ⑮ ⑯ ⑰ ⑱ ⑲ ⑳',
].map((sequence) => sequence.split(' '))

/** A label taken apart: `2.07b` is the prefix `2.`, the value 7 and the suffix `b`. */
interface Numeral {
  prefix: string
  value: number
  suffix: string
  write(value: number): string
}

const fullWidth = (digits: string) =>
  digits.replace(/\d/g, (digit) => String.fromCharCode(0xff10 + Number(digit)))

function numeralOf(label: string | undefined, roman: boolean): Numeral | undefined {
  if (!label) return undefined
  const [, prefix = '', digits, suffix = ''] = /^(.*?)([0-9０-９]+)([a-z]?)$/.exec(label) ?? []
  if (digits === undefined) {
    const sequence = sequences.slice(roman ? 1 : 0).find((names) => names.includes(label))
    if (!sequence) return undefined
    return {
      prefix,
      suffix,
      value: sequence.indexOf(label) + 1,
      write: (value) => sequence[value - 1] ?? String(value),
    }
  }
  const ascii = digits.normalize('NFKC')
  const padded = (value: number) => String(value).padStart(ascii.startsWith('0') ? ascii.length : 0, '0')
  return {
    prefix,
    suffix,
    value: Number(ascii),
    write: (value) => (ascii === digits ? padded(value) : fullWidth(padded(value))),
  }
}

/** Whether `next` goes on counting from `last`, rather than starting again. */
const follows = (last: Numeral, next: Numeral) =>
  next.prefix === last.prefix && (next.value > last.value || next.suffix !== '')

export function countsOn(lastLabel?: string, nextLabel?: string): boolean {
  const roman = /^[IVX]+$/.test(`${lastLabel}${nextLabel}`)
  const [last, next] = [numeralOf(lastLabel, roman), numeralOf(nextLabel, roman)]
  return !last || !next || follows(last, next)
}

/** The label that is `by` further on: `2.4` for `2.3` and 1. */
export function shifted(label: string | undefined, by: number): string | undefined {
  const numeral = numeralOf(label, /^[IVX]+$/.test(label ?? ''))
  return numeral && numeral.prefix + numeral.write(numeral.value + by) + numeral.suffix
}

/** A step of the plan, or the text of a new one, in the place where it ends up. */
export interface Placed {
  step?: Step
  text?: string
  /** Its label from now on, if the steps around it have labels. */
  label?: string
}

/** What stands, after the edits, where one step stood before. */
export interface Slot {
  step: Step
  holds: Placed[]
}

/** Slots numbered in one sequence. Numbering may start again in each phase. */
function runsOf(slots: readonly Slot[], numeral: (step?: Step) => Numeral | undefined): Slot[][] {
  const runs: Slot[][] = [[]]
  let last: Numeral | undefined
  for (const slot of slots) {
    const next = numeral(slot.step)
    if (last && next && !follows(last, next)) runs.push([])
    runs.at(-1)?.push(slot)
    last = next ?? last
  }
  return runs
}

/** Labels the steps in the plan's own style. A sequence that no edit touched keeps its labels, gaps and all. */
export function renumber(slots: readonly Slot[]): void {
  const roman = slots[0]?.step.label?.value === 'I'
  const numeral = (step?: Step) => numeralOf(step?.label?.value, roman)
  const repeated =
    slots.length > 1 && slots.every(({ step }) => step.label?.value === slots[0]?.step.label?.value)
  for (const run of runsOf(slots, numeral)) {
    if (run.every(({ step, holds }) => holds.length === 1 && holds[0]?.step === step)) continue
    const firstAt = run.findIndex(({ step }) => numeral(step))
    const first = numeral(run[firstAt]?.step)
    if (!first) continue
    // A checkpoint with no number of its own may still take one up.
    const start = first.value - firstAt
    const countsAll =
      start >= Math.min(firstAt, 1) &&
      run.every(({ step }, at) => (numeral(step)?.value ?? start + at) === start + at)
    let value = (countsAll ? start : first.value) - 1
    let previous: Numeral | undefined
    for (const placed of run.flatMap(({ holds }) => holds)) {
      const own = numeral(placed.step)
      const labelled = own !== undefined || !placed.step
      const sharesNumber = own?.suffix && previous?.value === own.value
      if ((labelled || countsAll) && !sharesNumber) value++
      if (labelled)
        placed.label = first.prefix + first.write(repeated ? first.value : value) + (own?.suffix ?? '')
      previous = own
    }
  }
}

/** A step's new number, with those of its sub-steps that repeat it. */
export function relabel(text: string, step: Step, label: string | undefined): TextChange[] {
  const old = step.label
  if (!old || label === undefined || label === old.value) return []
  const changes = [replace(old.range, label)]
  for (const { label: inner } of step.substeps)
    if (inner?.value.startsWith(`${old.value}.`))
      changes.push(replace({ from: inner.range.from, to: inner.range.from + old.value.length }, label))
  // What a list item holds must stay to the right of its number, so `9.` to `10.` pushes it along, and back again.
  const growth = label.length - old.value.length
  if (growth !== 0 && opensLine(text, old.range.from))
    for (const { from } of linesIn(text, step.range).slice(1))
      if (growth > 0 && text[from] === ' ') changes.push(insertAt(from, ' '.repeat(growth)))
      else if (growth < 0 && text.startsWith(' '.repeat(1 - growth), from))
        changes.push(replace({ from, to: from - growth }, ''))
  return changes
}
