import { isDeepStrictEqual } from 'node:util'
import { normalise } from '#shared/plan/text'
import type { CommandName } from '#shared/protocol/messages'
import { Refusal } from '#shared/protocol/refusal'
import { completePath } from '../../project/finding/paths'
import type { Handlers } from '../server/handlers'
import type { CheckThread } from '../plans/checking/thread'
import type { PlanOpener } from '../plans/open-plan'
import type { ProjectOpener } from '../plans/projects/projects'
import { historyOf } from '../review/history'
import { sharedVersions } from '../sharing/beginning'
import { entryForGuest } from '../sharing/shared-project'
import type { Store } from '../store/database'
import { requirePlan, setUnsent } from '../store/plans'
import { records } from '../store/records'
import { versionSource } from '../store/versions'

type Names = Exclude<
  Extract<CommandName, `${'plan' | 'passages' | 'history' | 'draft'}.${string}`>,
  'plan.create'
>

const maxDrafts = 200

interface Services {
  store: Store
  checks: Pick<CheckThread, 'run'>
  openPlan: PlanOpener
  openProject: ProjectOpener
  waitedAt(plan: string, time: number): boolean
}

export const planHandlers = ({
  store,
  checks,
  openPlan,
  openProject,
  waitedAt,
}: Services): Handlers<Names> => ({
  'plan.open'({ plan: id, documents }, { client, person }) {
    const plan = openPlan(id)
    const entry = plan.project.entry(id)
    client.follow(`plan/${id}`, () => plan.attach(client))
    const rooms = plan.roomNamesFor(client.access)
    const stateOf = (name: string) => plan.roomFor(client.access, name)?.state ?? ''
    return {
      entry: person.role === 'owner' ? entry : entryForGuest(entry, plan.doc),
      rooms,
      documents: documents ? { text: stateOf(rooms.text), review: stateOf(rooms.review) } : undefined,
      status: plan.statusFor(client),
      drafts: Object.fromEntries(records(store, `drafts/${id}/${person.id}`).all()),
    }
  },

  'plan.close': ({ plan }, { client }) => client.unfollow(`plan/${plan}`),

  'plan.save'({ plan }) {
    const { file } = openPlan(plan)
    file.sync({ recreate: true })
    return file.status
  },

  'plan.phase'({ plan }) {
    const { root, path } = requirePlan(store, plan)
    return checks.run((jobs) => jobs.phase(root, path))
  },

  async 'plan.heldSettings'({ plan }) {
    const project = openProject(requirePlan(store, plan).root)
    const [counting, present] = [project.settingsFor(plan), project.settings.current]
    if (isDeepStrictEqual(counting, present)) return []
    // Loaded on demand, since it imports every rule, which the host's own thread does not otherwise need.
    const { heldSettings } = await import('../plans/settings/held-settings')
    return heldSettings(counting, present)
  },

  'plan.definitions'({ plan }) {
    const { root, path } = requirePlan(store, plan)
    return checks.run((jobs) => jobs.definitions(root, path))
  },

  'plan.paths': ({ plan, prefix }) => completePath(requirePlan(store, plan).root, prefix),

  async 'plan.link'({ plan, target }) {
    const { root, path } = requirePlan(store, plan)
    return (await import('../../project/files/linked')).linkedPlace(root, path, target)
  },

  async 'plan.image'({ plan, target }) {
    const { root, path } = requirePlan(store, plan)
    return (await import('../../project/files/linked')).linkedImage(root, path, target)
  },

  'plan.remoteImage': async ({ url }) => (await import('./remote-image')).remoteImage(url),

  async 'passages.settle'({ plan: id, passages, choice }) {
    const plan = openPlan(id)
    if (choice === 'put-back' || plan.review.threads.every(({ state }) => state !== 'applied'))
      return plan.file.settle(passages, choice)
    const { letGo } = await import('../review/let-go')
    letGo(openPlan(id), passages)
  },

  'history.list': ({ plan }, { client }) =>
    sharedVersions(client.access.beginnings?.[plan], historyOf({ store, waitedAt }, plan)),

  'history.text': ({ plan, version }) => normalise(versionSource(store, plan, version)),

  'history.restore': ({ plan, version }) => openPlan(plan).file.restore(version),

  'draft.save'({ plan, field, text }, { person }) {
    const drafts = records(store, `drafts/${plan}/${person.id}`)
    if (!text) return drafts.delete(field)
    if (!drafts.get(field) && drafts.all().length >= maxDrafts)
      throw new Refusal(`You have ${maxDrafts} unsent drafts on this plan. Send or clear some first.`)
    drafts.set(field, [field, text])
    setUnsent(store, plan, true)
  },
})
