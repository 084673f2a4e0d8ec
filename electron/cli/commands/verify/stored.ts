import type { ReviewState } from '#shared/protocol/plans'
import { withHost } from '../../../client/connect'
import { printable } from '../../terminal/printable'
import { plansAt } from '../../paths/named-plans'
import { pathFromHere } from '../../paths/path-from-here'

const failures: Record<Exclude<ReviewState, 'approved'>, string> = {
  draft: 'not approved',
  changed: 'changed since it was approved',
  revise: 'not approved: changes were requested',
  denied: 'not approved: it was rejected',
}

/** Goes by the verdicts in this user's store. */
export const verifyStored = (paths: string[], acceptScripted = false) =>
  withHost(async (connection) => {
    const pathOf = new Map<string, string>()
    for (const path of paths)
      for (const plan of await plansAt(connection, path)) pathOf.set(plan.id, plan.path)
    const results = await connection.send('verdict.verify', {
      plans: [...pathOf.keys()].map((plan) => ({ plan })),
    })
    const lines = results.map(({ plan, state, round, progress }) => {
      const path = pathOf.get(plan) ?? plan
      const unaccepted =
        round?.scripted && !acceptScripted && 'approved by a script, which counts only with --accept-scripted'
      const ticked =
        progress &&
        `in progress, ${progress.done} of ${progress.total}: boxes were ticked since it was approved`
      const failure = state === 'approved' ? unaccepted : ticked || failures[state]
      const outcome =
        failure ||
        `approved by ${round?.by.name}${round?.scripted ? ' (scripted)' : ''} in round ${round?.number}`
      return { failure, text: printable(`${pathFromHere(path) ?? path}: ${outcome}`) }
    })
    console.log(lines.map(({ text }) => text).join('\n'))
    return lines.some(({ failure }) => failure) ? 1 : 0
  })
