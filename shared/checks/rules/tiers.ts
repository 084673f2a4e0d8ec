import type { Plan } from '../../plan/model'
import { filesOf, instructionsOf, workOf, type Task } from '../gsd/tasks'
import { responsibilitiesOf, type Tier } from '../neighbours/research'
import { isTestFile, stemOf } from '../paths'
import { isNegated, rootsOf, sentencesOf } from '../prose'
import { defineRule, examined } from '../rule'
import { plainExcerpt, listOf, quote } from '../wording'

const inBrowser = /(?:^|\/)(?:components|client|frontend|browser|hooks)\/.*\.(?:[jt]sx?|vue|svelte)$/

const places: [Tier | undefined, RegExp][] = [
  [undefined, /(?:client|frontend)\/.*api\//],
  ['database', /(?:^|\/)migrations?\/|\.(?:sql|prisma)$/],
  ['API', /(?:^|\/)(?:api|server|backend|controllers)\//],
  ['browser', inBrowser],
  ['browser', /\.(?:[jt]sx|vue|svelte)$/],
]

const codeOf = (task: Task) =>
  filesOf(task)
    .map(({ value }) => value)
    .filter((file) => !isTestFile(file) && !/\.(?:s?css|md|json|svg)$/.test(file))

/** The tier of a task whose files all plainly lie in one. */
function tierOf(task: Task): Tier | undefined {
  const tiers = new Set(codeOf(task).map((file) => places.find(([, place]) => place.test(file))?.[0]))
  return tiers.size === 1 ? [...tiers][0] : undefined
}

const guardsAccess =
  /\bauth(?!or(?!i[sz]))|access control|permission|password|credential|token|session|\bjwt/i
const guardsData = /secret|input validation|sanitis|sanitiz/i
const enforces = /\b(?:valid|verif|check|enforc|hash|sign|decod|authori[sz]|authenticat(?:e|ing))/i

/** Access control, in words that a responsibility map need not use. */
const grantsAccess =
  /\b(?:verif(?:y|ies)|validates?|checks?|compares?|decodes?|hash(?:es)?|signs?) (?:the |each |an? )?(?:user['’]s |auth |access |session )?(?:jwt|token|password(?! (?:length|strength|field|confirm))|credentials|signature)\b/i

/** Showing or calling a capability is the browser's work, whichever tier owns it. */
const presents =
  /\b(?:form|page|button|screen|ui|dialog|display|show|render|view|call|fetch|request|send|card|badge|redirect)s?\b|\/api\/|(?<!the )\blist\b|\bpost (?:to|the)\b/i

const saysBrowser = /\b(?:in|on) the (?:browser|client)\b|\bclient[- ]side\b/i

/** A page may be rendered on a server, so a task runs in the browser only if it writes a component or says so. */
function isInBrowser(task: Task, claim: string): boolean {
  const components = codeOf(task).filter((file) => inBrowser.test(file))
  const named = components.some(
    (file) => claim.includes(`in ${stemOf(file)}`) || claim.includes('in the component'),
  )
  return named || components.length === codeOf(task).length || saysBrowser.test(claim)
}

function claimsOf(plan: Plan, task: Task) {
  const sentences = instructionsOf(plan, task).flatMap((part) => [...sentencesOf(part)])
  return [task.title, ...sentences.map(({ value }) => value)]
    .map((value, index) => ({ value, isTitle: index === 0 }))
    .filter(({ value }) => !isNegated(value) && (saysBrowser.test(value) || !presents.test(value)))
    .map((claim) => ({ ...claim, roots: new Set(rootsOf(claim.value)) }))
}

export const wrongTier = defineRule({
  id: 'wrong-tier',
  dimension: '7c',
  severity: 'blocker',
  guesses: true,
  summary:
    "A task puts a capability in the tier that RESEARCH.md's responsibility map gives it. Enforcing security in the browser blocks, and the rest warn.",
  *check({ plan, facts: { phase } }) {
    const map = yield* examined(responsibilitiesOf(phase) ?? [], 'capabilities')
    for (const task of map.length ? workOf(plan) : []) {
      const tier = tierOf(task)
      const foreign = map.filter(({ primary, secondary }) => {
        const allowed = [...primary, ...secondary]
        // Components are rendered on a frontend server too, and the API's own code is what reaches the database.
        return (
          tier &&
          !allowed.includes(tier) &&
          !allowed.includes(tier === 'browser' ? 'frontend server' : 'database')
        )
      })
      const claims = foreign.length ? claimsOf(plan, task) : []
      for (const { capability, owner } of foreign) {
        const roots = rootsOf(capability.replace(/\(.*/, ''))
        const access = tier === 'browser' && guardsAccess.test(capability)
        const sensitive = access || (tier === 'browser' && guardsData.test(capability))
        const matching = claims.filter(({ value, isTitle, roots: has }) => {
          if (access && grantsAccess.test(value)) return true
          const shared = roots.filter((root) => has.has(root)).length
          if (shared < 2) return shared === 1 && roots.length === 1 && sensitive && enforces.test(value)
          return isTitle ? shared * 3 >= roots.length * 2 : shared === roots.length
        })
        const unsafe = matching.find(
          ({ value }) => sensitive && enforces.test(value) && isInBrowser(task, value),
        )
        const claim = unsafe ?? matching[0]
        if (!claim) continue
        yield {
          range: task.titleRange,
          step: task.number,
          subject: [capability, tier, owner],
          message: `Task ${task.number} puts ${quote(capability)} in the ${tier}, but the research gives it to ${plainExcerpt(owner)}.`,
          evidence: `It says ${quote(claim.value)}, and writes only ${listOf(filesOf(task).map(({ value }) => plainExcerpt(value)))}.`,
          severity: unsafe ? undefined : 'warning',
        }
        break
      }
    }
  },
})
