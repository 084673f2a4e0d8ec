import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import type * as Y from 'yjs'
import type { CommandName } from '#shared/protocol/messages'
import type { PlanEntry } from '#shared/protocol/plans'
import { layoutOf } from '#shared/review/anchors/positions'
import { planPlaces } from '../../agents/plan-places'
import { locate } from '../../project/finding/root'
import type { Handlers } from '../server/client'
import type { Host } from '../host'
import { standsIn } from '../sharing/requote'
import { planById } from '../store/plans'
import { records } from '../store/records'

/** A plan as a guest may know it: no path, and no count that depends on other files. */
export function forGuest(entry: PlanEntry, text?: Y.Doc): PlanEntry {
  const { id, path, label, title, phase, stage, dialect, state, rounds } = entry
  return {
    id,
    path: basename(path),
    label,
    // Titles are read in the background, so this one may be from before the invite.
    title: title && text && standsIn(layoutOf(text))(title) ? title : undefined,
    group: 'Shared',
    phase: phase && 'shared',
    stage,
    dialect,
    state,
    rounds,
  }
}

/** A plan that cannot be opened is still listed. Opening it says why. */
function holdOpen(host: Host, plan: string) {
  try {
    return host.plan(plan).activity.hold()
  } catch {
    return () => {}
  }
}

export const projectHandlers: Handlers<
  Extract<CommandName, `project.${string}` | 'plan.create' | 'preferences.set'>
> = {
  async 'project.open'({ path, once }, { host, client }) {
    const { root, file } = locate(path, planPlaces)
    const project = host.project(root)
    const plan = file && project.include(file)
    host.store.attempt(() => records(host.store, 'recent').set(root, root))
    if (once) await project.settings.checked
    else {
      client.unfollow('project')
      client.follow('project', () => project.attach((change) => client.emit('plans', change)))
    }
    return { project: project.view, plan }
  },

  'project.shared'(_input, { host, client }) {
    const shared = () => client.access.plans?.() ?? []
    const rows = shared().flatMap((id) => planById(host.store, id) ?? [])
    if (!rows[0]) return { root: '', name: 'Shared plans', plans: [], problems: [] }
    const project = host.project(rows[0].root)
    for (const { id } of rows) client.follow(`title/${id}`, () => holdOpen(host, id))
    // A guest keeps a plan that has left the owner's list, as a deleted or parked one does.
    const entries = () =>
      [...new Set([...project.view.plans.map(({ id }) => id), ...shared()])]
        .filter((id) => shared().includes(id) && planById(host.store, id))
        .map((id) => forGuest(project.entry(id), host.plans.get(id)?.doc))
    let sent = JSON.stringify(entries())
    const update = () => {
      const changed = entries()
      if (sent === (sent = JSON.stringify(changed))) return
      client.emit('plans', { root: '', changed, order: changed.map(({ id }) => id), problems: [] })
    }
    client.follow('project', () => project.attach(update))
    return { root: '', name: 'Shared plans', plans: entries(), problems: [], expires: client.access.expires }
  },

  'project.recent': (_input, { host }) =>
    records(host.store, 'recent')
      .all()
      .reverse()
      .filter((root) => existsSync(root))
      .slice(0, 12)
      .map((root) => ({ root, name: basename(root) })),

  'project.rescan': ({ root }, { host }) => host.project(root).rescan(),

  async 'project.search'({ root, query }, { host }) {
    const ids = new Map(host.project(root).view.plans.map(({ path, id }) => [path, id]))
    const hits = await host.checks.run((jobs) => jobs.search([...ids.keys()], query))
    return hits.flatMap(({ path, line, text }) => {
      const plan = ids.get(path)
      return plan ? [{ plan, line, text }] : []
    })
  },

  async 'plan.create'(input, { host }) {
    const { createPlan } = await import('../../project/new-plan')
    return { plan: host.project(input.root).include(createPlan(input, planPlaces)) }
  },

  'preferences.set': ({ preferences }, { host }) => host.owner.prefer(preferences),
}
