import { filesOf, instructionsOf, workOf, type Task } from '../gsd/tasks'
import { responsibilitiesOf, type Tier } from '../neighbours/research'
import { isTestFile } from '../paths'
import { contentWords, isNegated, sentencesOf } from '../prose'
import { defineRule } from '../rule'
import { clip, listOf, quote } from '../wording'

const places: [Tier, RegExp][] = [
  ['database', /(?:^|\/)migrations?\/|\.(?:sql|prisma)$/],
  ['API', /(?:^|\/)(?:api|server|backend|controllers)\//],
  ['browser', /(?:^|\/)(?:components|client|frontend|browser|hooks)\/.*\.(?:[jt]sx?|vue|svelte)$/],
]

/** The tier of a task whose files all plainly lie in one. */
function tierOf(task: Task): Tier | undefined {
  const files = filesOf(task).filter(({ value }) => !isTestFile(value))
  const tiers = new Set(
    files.map(({ value }) =>
      /(?:client|frontend)\/.*api\//.test(value)
        ? undefined
        : places.find(([, place]) => place.test(value))?.[0],
    ),
  )
  return tiers.size === 1 ? [...tiers][0] : undefined
}

const sensitive =
  /\bauth|access control|permission|password|credential|token|session|secret|input validation|sanitis|sanitiz/i
const enforces = /\b(?:valid|verif|check|enforc|hash|sign|decod|authori[sz]|authenticat(?:e|ing))/i

/** Showing or calling a capability is the browser's work, whichever tier owns it. */
const presents =
  /\b(?:form|page|button|screen|ui|dialog|display|show|render|view|call|fetch|request|send|post|list|card|badge)s?\b|\/api\//i

const stems = (text: string) => new Set(contentWords(text).map((word) => word.slice(0, 5)))

export const wrongTier = defineRule({
  id: 'wrong-tier',
  dimension: '7c',
  severity: 'blocker',
  guesses: true,
  summary:
    "A task puts a capability in the tier that RESEARCH.md's responsibility map gives it. Enforcing security in the browser blocks, and the rest warn.",
  *check({ plan, facts: { phase } }) {
    for (const task of workOf(plan)) {
      const tier = tierOf(task)
      if (!tier) continue
      const foreign = (responsibilitiesOf(phase) ?? []).slice(0, 100).filter(({ primary, secondary }) => {
        const allowed = [...primary, ...secondary]
        // Components are rendered on a frontend server too, and the API's own code is what reaches the database.
        return (
          !allowed.includes(tier) && !allowed.includes(tier === 'browser' ? 'frontend server' : 'database')
        )
      })
      if (!foreign.length) continue
      const title = { value: task.title, range: task.titleRange }
      const claims = [title, ...instructionsOf(plan, task).flatMap((part) => [...sentencesOf(part)])]
        .filter(({ value }) => !isNegated(value) && !presents.test(value))
        .map((claim) => ({ ...claim, words: stems(claim.value) }))
      for (const { capability, owner } of foreign) {
        const words = [...stems(capability.replace(/\(.*/, ''))]
        const claim = claims.find(({ words: has }, index) => {
          const shared = words.filter((word) => has.has(word)).length
          return index === 0 && shared > 1
            ? shared * 3 >= words.length * 2
            : shared > 0 && shared === words.length
        })
        if (!claim) continue
        const unsafe = tier === 'browser' && sensitive.test(capability) && enforces.test(claim.value)
        if (words.length < 2 && !unsafe) continue
        yield {
          range: task.titleRange,
          step: task.number,
          message: `Task ${task.number} puts ${quote(capability)} in the ${tier}, but the research gives it to ${clip(owner)}.`,
          evidence: `It says ${quote(claim.value)}, and writes only ${listOf(filesOf(task).map(({ value }) => clip(value)))}.`,
          severity: unsafe ? undefined : 'warning',
        }
        break
      }
    }
  },
})
