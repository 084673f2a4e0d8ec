import { setFlagsFromString } from 'node:v8'
import { createNanoEvents } from 'nanoevents'
import * as v from 'valibot'
import { preferences } from '#shared/protocol/plans'
import { Refusal } from '#shared/protocol/refusal'
import type { Round } from '#shared/review/model'
import { attempt } from '../project/files/disk'
import { readPlanFile } from '../project/files/text-file'
import { Activity } from './server/activity'
import type { CheckJobs } from './plans/checking/worker'
import type { Client } from './server/client'
import { handOver } from './plans/identity/parking'
import { recordSubmitter, resumeForAnswer } from './waits/resume'
import { OpenPlan } from './plans/open-plan'
import { OpenProject } from './plans/projects/open-project'
import { Owner } from './server/owner'
import { feedGsd } from './gsd/gate'
import { Queue } from './waits/queue'
import type { Store } from './store/database'
import { planById } from './store/plans'
import { WorkerThread } from './plans/worker-thread'
import type { WatchJobs } from './plans/watching/worker'

/** How long a plan or project stays in memory once nobody uses it. */
const lingerMs = 30_000
/** With more than this many in memory, a further one stays only long enough for a command's next step. */
const crowd = 16
const crowdedLingerMs = 1000

const lingerAmong = ({ size }: Map<string, unknown>) => (size > crowd ? crowdedLingerMs : lingerMs)

interface HostEvents {
  /** A verdict was recorded and is safe in the store. */
  round(plan: OpenPlan, round: Round): void
  /** The host is about to close its plans and its store. */
  closing(): void
}

/** The one authority over every open project and plan. */
export class Host {
  readonly store: Store
  readonly owner: Owner
  readonly queue: Queue
  readonly checks = new WorkerThread<CheckJobs>('check-worker.cjs')
  readonly watching = new WorkerThread<WatchJobs>('watch-worker.cjs')
  readonly activity = new Activity()
  readonly events = createNanoEvents<HostEvents>()
  readonly clients = new Set<Client>()
  readonly plans = new Map<string, OpenPlan>()
  readonly projects = new Map<string, OpenProject>()

  constructor(store: Store) {
    // V8 would let each thread's heap grow to four times what is in use before it collects the rest.
    setFlagsFromString('--heap-growing-percent=40')
    this.store = store
    this.owner = new Owner(store, () => this.clients.forEach((client) => this.welcome(client)))
    this.queue = new Queue(this)
    feedGsd(this)
  }

  welcome(client: Client): void {
    const you = client.access.person
    const own = { preferences: this.owner.preferences, notices: this.store.notices }
    const guests = { preferences: v.parse(preferences, {}), notices: [] }
    client.emit('welcome', { you, ...(you.role === 'owner' ? own : guests) })
  }

  /** The project at this real path, listed and watched. */
  project(root: string): OpenProject {
    const known = this.projects.get(root)
    known?.activity.touch()
    if (known) return known
    const project = new OpenProject(this, root)
    this.projects.set(root, project)
    project.activity.whenIdle(lingerAmong(this.projects), () => this.#closeProject(project))
    return project
  }

  /** The plan with this id, loaded and in step with its file. */
  plan(id: string): OpenPlan {
    const known = this.plans.get(id)
    known?.activity.touch()
    if (known) return known
    const listed = planById(this.store, id)
    if (!listed) throw new Refusal('That plan is no longer in the project.')
    // Listing the project may find that the file was renamed.
    const project = this.project(listed.root)
    // A plan that was only listed would take for its own the text of a parked review that has just returned.
    if (!listed.kept) this.settle(listed.path)
    const row = planById(this.store, id)
    if (!row) throw new Refusal('That plan is no longer in the project.')
    const plan = new OpenPlan(this, project, row)
    this.plans.set(id, plan)
    plan.activity.whenIdle(lingerAmong(this.plans), () => this.#closePlan(plan))
    return plan
  }

  /** The plan that an agent submits. What it sends in answer to a verdict carries on that review. */
  submitted(root: string, path: string, session?: string): OpenPlan {
    const project = this.project(root)
    this.settle(path)
    if (resumeForAnswer(this.store, this.queue, path, session)) this.pathsChangedHands([path])
    const plan = this.plan(project.include(path))
    recordSubmitter(this.store, plan.id, path, session)
    return plan
  }

  /** Makes sure that the review which has a path is that of the plan in the file. */
  settle(path: string, source = attempt(() => readPlanFile(path).source)): void {
    if (source !== undefined && handOver(this.store, path, source)) this.pathsChangedHands([path])
  }

  /** Whether a plan may read and write its file, which holds `source` if it can be read. */
  holdsPath(id: string, source?: string): boolean {
    const path = planById(this.store, id)?.path
    if (path && source !== undefined) this.settle(path, source)
    return planById(this.store, id)?.parkedAt === null
  }

  /** Tells open plans and lists. That waits for the present work, which may be one of theirs. */
  pathsChangedHands(paths: string[]): void {
    queueMicrotask(() => {
      if (!this.store.open) return
      for (const { file } of this.plans.values()) if (paths.includes(file.path)) file.changed()
      for (const project of this.projects.values()) project.hearOfListed(paths)
    })
  }

  /** For work on what the store has of a plan. Its followers then get the plan afresh, or hear that it is erased. */
  whileClosed<Result>(id: string, work: () => Result): Result {
    const open = this.plans.get(id)
    const followers = open?.followers ?? []
    for (const client of followers) client.unfollow(`plan/${id}`)
    if (open) this.#closePlan(open)
    try {
      return work()
    } finally {
      for (const client of followers) {
        const plan = planById(this.store, id) && this.plan(id)
        if (plan) client.follow(`plan/${id}`, () => plan.attach(client))
        if (plan) client.emit('status', { plan: id, status: plan.statusFor(client) })
        else client.emit('forgotten', { plan: id })
      }
    }
  }

  async close(): Promise<void> {
    this.activity.stop()
    this.events.emit('closing')
    for (const plan of this.plans.values()) this.#closePlan(plan)
    for (const project of this.projects.values()) this.#closeProject(project)
    this.store.close()
    await Promise.all([this.checks.close(), this.watching.close()])
  }

  #closePlan(plan: OpenPlan) {
    this.plans.delete(plan.id)
    plan.close()
  }

  #closeProject(project: OpenProject) {
    this.projects.delete(project.root)
    project.close()
  }
}
