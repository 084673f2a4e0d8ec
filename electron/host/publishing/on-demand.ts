import type { publishCommands } from '#shared/protocol/publishing'
import { messageOf } from '#shared/protocol/refusal'
import { usesPublishing } from '../../published/places'
import type { OpenPlan } from '../plans/open-plan'
import type { OpenPlans } from '../plans/open-plans'
import type { OpenProject } from '../plans/projects/open-project'
import type { Projects } from '../plans/projects/projects'
import { onDemand, type Handlers } from '../server/handlers'
import type { Store } from '../store/database'
import type { PublishedProject } from './published-project'

const pollMs = 500

interface Services {
  store: Store
  projects: Pick<Projects, 'onOpened'>
  plans: Pick<OpenPlans, 'on' | 'open' | 'ifOpen'>
}

/** The review holds something from a published file, which may have gone since. */
const holdsPublished = ({ maps }: OpenPlan) =>
  [...maps.stances.values()].some(({ by }) => by.published) ||
  [...maps.threads.values()].some(({ published }) => published)

/** Follows each project's `.planroom`. A project that has none loads none of the code that reads it. */
export function publishingOnDemand({ store, projects, plans }: Services) {
  const loaded = new WeakMap<OpenProject, Promise<PublishedProject>>()

  function publishedIn(project: OpenProject) {
    const loading =
      loaded.get(project) ??
      import('./published-project').then(
        ({ PublishedProject }) => new PublishedProject(store, project, plans),
      )
    loaded.set(project, loading)
    return loading
  }

  const isInUse = (project: OpenProject) => loaded.has(project) || usesPublishing(project.root)

  const inBackground = (project: OpenProject, ids?: string[]) =>
    void publishedIn(project)
      .then((published) => published.update(ids))
      .catch((error: unknown) => console.error(`Reading published reviews failed: ${messageOf(error)}`))

  projects.onOpened((project) => {
    const look = () => isInUse(project) && inBackground(project)
    // Polling, unlike a watcher, outlasts a folder that a switch of branch removes and makes again.
    const poll = setInterval(() => {
      const loading = loaded.get(project)
      if (loading) loading.then(({ folder }) => folder.takeNews() && look()).catch(() => {})
      else look()
    }, pollMs).unref()
    project.on('close', () => clearInterval(poll))
    project.on('rescan', look)
    project.on('plans', (ids) => loaded.has(project) && inBackground(project, ids))
    look()
  })
  plans.on('opened', (plan) => {
    if (isInUse(plan.project) || holdsPublished(plan)) inBackground(plan.project, [plan.id])
  })

  const handlers = onDemand(async () =>
    (await import('./handlers')).publishHandlers({ store, openPlan: (id) => plans.open(id), publishedIn }),
  )
  return {
    /** Brings a review up to date with the files as they are now. */
    readPublished: async (plan: OpenPlan): Promise<void> => {
      if (isInUse(plan.project)) await (await publishedIn(plan.project)).catchUp(plan.id)
    },
    publishHandlers: {
      'publish.keys': handlers('publish.keys'),
      'publish.preview': handlers('publish.preview'),
      'publish.write': handlers('publish.write'),
      'publish.read': handlers('publish.read'),
    } satisfies Handlers<keyof typeof publishCommands>,
  }
}
