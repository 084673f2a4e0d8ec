import { cached, addTo } from '../../checks/cache'
import { lineEnd } from '../../plan/lines'
import type { Plan, Step } from '../../plan/model'
import { splitTarget } from '../../plan/step-files'
import { withoutLead } from '../../plan/step-lead'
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

/** `wording` may name a target, as in "Log refusals → src/log.ts". The step must then have that too. */
export function stepsTitled(plan: Plan, wording: string): Titled[] {
  const withTitle = (title: string) => stepsByTitle(plan).get(asRead(title)) ?? []
  const whole = [...new Set([...withTitle(wording), ...withTitle(withoutLead(wording))])]
  const arrow = splitTarget(wording)
  if (whole.length > 0 || !arrow) return whole.map((step) => ({ step, words: [step.titleRange] }))

  const target = wording.slice(arrow.targetFrom).trim()
  return withTitle(withoutLead(wording.slice(0, arrow.titleLength))).flatMap((step) => {
    const { titleRange, range, tag } = step
    const end = tag ? range.to : lineEnd(plan.text, titleRange.to)
    const at = plan.text.slice(titleRange.to, end).indexOf(target)
    const from = titleRange.to + at
    return at === -1 ? [] : { step, words: [titleRange, { from, to: from + target.length }] }
  })
}
