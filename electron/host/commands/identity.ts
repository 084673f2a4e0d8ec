import type { identityCommands, StoredReviews } from '#shared/protocol/identity'
import { Refusal } from '#shared/protocol/refusal'
import { remembered } from '../../project/files/remembered'
import type { Handlers } from '../server/client'
import { lastOnDisk } from '../plans/disk/shared-text'
import { blanked } from '../plans/identity/blanking'
import { erasePlan, eraseVersion, wipeDeleted } from '../plans/identity/forget'
import { resume, unfinishedAt } from '../waits/resume'
import { titleOf, wordingOf } from '../plans/identity/same-plan'
import { storedInvites } from '../sharing/invites'
import type { Store } from '../store/database'
import { keptUnder, planById } from '../store/plans'
import { inviteHandlers } from '../sharing/handlers'

function rowOf(store: Store, plan: string) {
  const row = planById(store, plan)
  if (!row) throw new Refusal('That plan is no longer in the project.')
  return row
}

const reviewsUnder = (store: Store, paths: string[]) => [
  ...new Map(paths.flatMap((path) => keptUnder(store, path)).map((row) => [row.id, row])).values(),
]

export const identityHandlers: Handlers<keyof typeof identityCommands> = {
  'parked.latest'({ plan }, { host: { store, queue } }) {
    const parked = unfinishedAt(store, queue, rowOf(store, plan).path)
    if (!parked) return undefined
    const text = lastOnDisk(store, parked.id)
    return { id: parked.id, title: wordingOf(text).title ? titleOf(text) : undefined }
  },

  'parked.successor'({ plan }, { host }) {
    const { root, path } = rowOf(host.store, plan)
    return host.project(root).include(path)
  },

  'parked.answered'({ plan }, { host }) {
    const { root, path } = rowOf(host.store, plan)
    return host.submitted(root, path).id
  },

  'parked.resume'({ plan, parked }, { host }) {
    const [present, row] = [rowOf(host.store, plan), rowOf(host.store, parked)]
    if (row.parkedAt === null) return
    // The owner spoke of the text that was on the screen.
    host.plan(plan).file.sync()
    if (rowOf(host.store, plan).parkedAt !== null || present.path !== row.path)
      throw new Refusal('The file holds yet another plan by now. Look at that one first.')
    resume(host.store, host.queue, row)
    host.pathsChangedHands([row.path])
  },

  'forget.preview'({ paths }, { host }) {
    const files = new Map<string, StoredReviews>()
    for (const { path, standing } of reviewsUnder(host.store, paths)) {
      const file = remembered(files, path, () => ({ path, reviews: 0, verdicts: 0 }))
      file.reviews++
      file.verdicts += standing.rounds
    }
    return [...files.values()]
  },

  async 'forget.plans'({ paths }, context) {
    const { host } = context
    const { store, queue } = host
    const rows = reviewsUnder(store, paths)
    const ids = new Set(rows.map(({ id }) => id))
    for (const wait of queue.where(({ plan }) => ids.has(plan)))
      queue.remove(wait.id, 'The review was erased in Planroom, without a verdict.')
    for (const row of rows) host.whileClosed(row.id, () => erasePlan(store, row))
    host.pathsChangedHands(rows.map(({ path }) => path))
    for (const { id, plans } of storedInvites(store).all())
      if (plans.some((plan) => ids.has(plan)) && !plans.some((plan) => planById(store, plan)))
        await inviteHandlers['invite.revoke']({ invite: id }, context)
    return wipeDeleted(store)
  },

  'forget.version'({ plan, version }, { host }) {
    const { store, queue } = host
    const { file } = host.plan(plan)
    file.sync()
    // Closing the plan would drop the typing that the store could not take.
    if (file.status.state === 'failed') throw new Refusal(`Nothing was erased. ${file.status.message}`)
    const blank = host.whileClosed(plan, () => eraseVersion(store, rowOf(store, plan), version))
    for (const wait of queue.where((each) => each.plan === plan)) queue.update(wait.id, blanked(wait, blank))
    return wipeDeleted(store)
  },
}
