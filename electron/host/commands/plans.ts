import { isDeepStrictEqual } from 'node:util'
import { normalise } from '#shared/plan/text'
import type { CommandName } from '#shared/protocol/messages'
import { Refusal } from '#shared/protocol/refusal'
import { completePath } from '../../project/finding/paths'
import type { CommandContext, Handlers } from '../server/client'
import { historyOf } from '../review/history'
import { sharedVersions } from '../sharing/beginning'
import { planById, setUnsent } from '../store/plans'
import { records } from '../store/records'
import { versionSource } from '../store/versions'
import { forGuest } from './projects'

type Names = Exclude<
  Extract<CommandName, `${'plan' | 'passages' | 'history' | 'draft'}.${string}`>,
  'plan.create'
>

const maxDrafts = 200

const draftsOf = (plan: string, { host, person }: CommandContext) =>
  records(host.store, `drafts/${plan}/${person.id}`)

/** A plan's place, for questions that need none of its text. */
function placeOf(plan: string, { host }: CommandContext) {
  const row = planById(host.store, plan)
  if (!row) throw new Refusal('That plan is no longer in the project.')
  return row
}

export const planHandlers: Handlers<Names> = {
  'plan.open'({ plan: id, documents }, context) {
    const { host, client, person } = context
    const plan = host.plan(id)
    const entry = plan.project.entry(id)
    client.follow(`plan/${id}`, () => plan.attach(client))
    const rooms = plan.roomNamesFor(client.access)
    const stateOf = (name: string) => plan.roomFor(client.access, name)?.state ?? ''
    return {
      entry: person.role === 'owner' ? entry : forGuest(entry, plan.doc),
      rooms,
      documents: documents ? { text: stateOf(rooms.text), review: stateOf(rooms.review) } : undefined,
      status: plan.statusFor(client),
      drafts: Object.fromEntries(draftsOf(id, context).all()),
    }
  },

  'plan.close': ({ plan }, { client }) => client.unfollow(`plan/${plan}`),

  'plan.save'({ plan }, { host }) {
    const { file } = host.plan(plan)
    file.sync({ recreate: true })
    return file.status
  },

  'plan.phase'({ plan }, context) {
    const { root, path } = placeOf(plan, context)
    return context.host.checks.run((jobs) => jobs.phase(root, path))
  },

  async 'plan.heldSettings'({ plan }, context) {
    const project = context.host.project(placeOf(plan, context).root)
    const [counting, present] = [project.settingsFor(plan), project.settings.current]
    if (isDeepStrictEqual(counting, present)) return []
    // It brings every rule with it, which this thread otherwise does without.
    const { heldSettings } = await import('../plans/settings/held-settings')
    return heldSettings(counting, present)
  },

  'plan.definitions'({ plan }, context) {
    const { root, path } = placeOf(plan, context)
    return context.host.checks.run((jobs) => jobs.definitions(root, path))
  },

  'plan.paths': ({ plan, prefix }, context) => completePath(placeOf(plan, context).root, prefix),

  'passages.settle': ({ plan, passages, choice }, { host }) => host.plan(plan).file.settle(passages, choice),

  'history.list': ({ plan }, { host, client }) =>
    sharedVersions(client.access.beginnings?.[plan], historyOf(host, plan)),

  'history.text': ({ plan, version }, { host }) => normalise(versionSource(host.store, plan, version)),

  'history.restore': ({ plan, version }, { host }) => host.plan(plan).file.restore(version),

  'draft.save'({ plan, field, text }, context) {
    const drafts = draftsOf(plan, context)
    if (!text) return drafts.delete(field)
    if (!drafts.get(field) && drafts.all().length >= maxDrafts)
      throw new Refusal(`You have ${maxDrafts} unsent drafts on this plan. Send or clear some first.`)
    drafts.set(field, [field, text])
    setUnsent(context.host.store, plan, true)
  },
}
