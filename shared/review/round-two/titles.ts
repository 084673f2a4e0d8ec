import { cached, addTo } from '../../checks/cache'
import type { Plan, Step } from '../../plan/model'
import { splitTarget } from '../../plan/markdown/step-files'
import { withoutLead } from '../../plan/markdown/step-lead'
import type { Range } from '../../plan/text'

const escapes: Record<string, string> = {
  '&lt;': '<',
  '&amp;': '&',
  '&quot;': '"',
  '&#39;': "'",
  '&#96;': '`',
}

/** Words apart from how a plan must write them: spacing, escapes and a final full stop do not count. */
export const asRead = (words: string) =>
  words
    .replace(/&#?\w+;/g, (escape) => escapes[escape] ?? escape)
    .replace(/\\(?=\W)/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[.。]$/, '')

const stepsByTitle = cached(({ steps }: Plan) => {
  const titled = new Map<string, Step[]>()
  for (const step of steps) addTo(titled, asRead(step.title), step)
  return titled
})

/** A step that has the words of a request as its title, with the ranges that hold them. */
interface Titled {
  step: Step
  words: Range[]
}

/** What follows a step's arrow, or a task's list of files. */
const targetOf = ({ tag, fields }: Step) =>
  tag
    ? tag.children.find(({ name }) => name === 'files')?.content
    : fields.find(({ name }) => name === 'target')?.range

/** `wording` may name a target, as in "Log refusals → src/log.ts". The step must then have that too. */
export function stepsTitled(plan: Plan, wording: string): Titled[] {
  const withTitle = (title: string) => stepsByTitle(plan).get(asRead(title)) ?? []
  const whole = [...new Set([...withTitle(wording), ...withTitle(withoutLead(wording))])]
  const arrow = splitTarget(wording)
  if (whole.length > 0 || !arrow) return whole.map((step) => ({ step, words: [step.titleRange] }))

  const target = asRead(wording.slice(arrow.targetFrom))
  return withTitle(withoutLead(wording.slice(0, arrow.titleLength))).flatMap((step) => {
    const range = targetOf(step)
    return range && asRead(plan.text.slice(range.from, range.to)) === target
      ? { step, words: [step.titleRange, range] }
      : []
  })
}
