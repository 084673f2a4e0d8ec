import { createNanoEvents } from 'nanoevents'
import { InMemory } from '../in-memory'
import { OpenProject, type ProjectServices } from './open-project'

/** Gives the project at this real path, listing and watching it if need be. */
export type ProjectOpener = (root: string) => OpenProject

/** The projects that are in memory. Projects may nest, so several can list the same plan. */
export class Projects {
  readonly #services: ProjectServices
  readonly #projects = new InMemory<OpenProject>()
  readonly #events = createNanoEvents<{ opened(project: OpenProject): void }>()

  constructor(services: ProjectServices) {
    this.#services = services
  }

  /** The project at this real path, listed and watched. */
  open(root: string): OpenProject {
    return this.#projects.use(root) ?? this.#load(root)
  }

  onOpened(listener: (project: OpenProject) => void): void {
    this.#events.on('opened', listener)
  }

  /** A plan's review or file changed through the host. */
  planChanged(id: string): void {
    for (const project of this.#projects.all) project.planChanged(id)
  }

  /** These paths have another review now, or none. */
  holdersChanged(paths: string[]): void {
    for (const project of this.#projects.all) project.holdersChanged(paths)
  }

  close(): void {
    this.#projects.closeAll()
  }

  #load(root: string) {
    const project = this.#projects.add(root, new OpenProject(root, this.#services))
    this.#events.emit('opened', project)
    return project
  }
}
