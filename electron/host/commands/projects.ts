import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import type { CommandName } from '#shared/protocol/messages'
import { planPlaces } from '../../agents/plan-places'
import { locate } from '../../project/finding/root'
import type { Handlers } from '../server/handlers'
import type { CheckThread } from '../plans/checking/thread'
import type { OpenPlans } from '../plans/open-plans'
import type { ProjectOpener } from '../plans/projects/projects'
import type { Owner } from '../server/owner'
import { sharedProject } from '../sharing/shared-project'
import type { Store } from '../store/database'
import { records } from '../store/records'

type Names = Extract<CommandName, `project.${string}` | 'plan.create' | 'preferences.set'>

interface Services {
  store: Store
  owner: Pick<Owner, 'prefer'>
  checks: Pick<CheckThread, 'run'>
  plans: Pick<OpenPlans, 'open' | 'ifOpen'>
  openProject: ProjectOpener
}

export const projectHandlers = ({ store, owner, checks, plans, openProject }: Services): Handlers<Names> => ({
  async 'project.open'({ path, once }, { client }) {
    const { root, file } = locate(path, planPlaces)
    const project = openProject(root)
    const plan = file && project.include(file)
    store.attempt(() => records(store, 'recent').set(root, root))
    if (once) await project.settings.checked
    else {
      client.unfollow('project')
      client.follow('project', () => project.attach((change) => client.emit('plans', change)))
    }
    return { project: project.view, plan }
  },

  'project.shared': (_input, { client }) => sharedProject({ store, plans, openProject }, client),

  'project.recent': () =>
    records(store, 'recent')
      .all()
      .reverse()
      .filter((root) => existsSync(root))
      .slice(0, 12)
      .map((root) => ({ root, name: basename(root) })),

  'project.rescan': ({ root }) => openProject(root).rescan(),

  async 'project.search'({ root, query }) {
    const ids = new Map(openProject(root).view.plans.map(({ path, id }) => [path, id]))
    const hits = await checks.run((jobs) => jobs.search([...ids.keys()], query))
    return hits.flatMap(({ path, line, text }) => {
      const plan = ids.get(path)
      return plan ? [{ plan, line, text }] : []
    })
  },

  async 'plan.create'(input) {
    const { createPlan } = await import('../../project/new-plan')
    return { plan: openProject(input.root).include(createPlan(input, planPlaces)) }
  },

  'preferences.set': ({ preferences }) => owner.prefer(preferences),
})
