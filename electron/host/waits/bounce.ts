import { positionsIn } from '#shared/plan/text'
import type { OpenPlan } from '../plans/open-plan'
import type { Store } from '../store/database'
import { records } from '../store/records'

const maxBounces = 3
const maxListed = 50

/** The message that sends a plan with blockers straight back to its agent. Each round allows three such returns. */
export async function bounce(store: Store, plan: OpenPlan): Promise<string | undefined> {
  const counts = records(store, 'bounces')
  const rounds = plan.maps.rounds.size
  const last = counts.get(plan.id)
  const count = (last?.rounds === rounds ? last.count : 0) + 1
  if (count > maxBounces) return undefined

  const { text } = plan
  // If the checks cannot run, a person should look.
  const report = await plan.check(text).catch(() => undefined)
  const blockers = report?.diagnostics.filter(
    ({ severity, key }) => severity === 'blocker' && !plan.maps.waivers.has(key),
  )
  if (!blockers?.length) return undefined
  counts.set(plan.id, { rounds, count })

  const positionOf = positionsIn(text)
  return [
    `The plan is not approved. Planroom's checks found blockers in ${plan.file.path}, so no person has seen it yet (return ${count} of ${maxBounces}).`,
    '',
    ...blockers
      .slice(0, maxListed)
      .map(({ range, message, rule }) => `- Line ${positionOf(range.from).line}: ${message} (${rule})`),
    ...(blockers.length > maxListed ? [`- And ${blockers.length - maxListed} more.`] : []),
    '',
    'Fix them, then submit the plan again. Do not start the work.',
  ].join('\n')
}
