import { createNanoEvents } from 'nanoevents'
import type { Round } from '#shared/review/model'
import type { Clients } from '../server/clients'
import type { Store } from '../store/database'
import { planById, requirePlan } from '../store/plans'
import type { CheckThread, CodeThread } from './checking/thread'
import type { GuestViewOf } from './guest-view'
import type { PathHolders } from './identity/path-holders'
import { InMemory } from './in-memory'
import { OpenPlan } from './open-plan'
import type { Projects } from './projects/projects'

interface PlanEvents {
  opened(plan: OpenPlan): void
  /** A verdict was recorded and is safe in the store. */
  round(plan: OpenPlan, round: Round): void
}

interface Services {
  store: Store
  checks: CheckThread
  code: CodeThread
  holders: Pick<PathHolders, 'settle' | 'holdsPath' | 'onChange'>
  projects: Pick<Projects, 'open' | 'planChanged'>
  clients: Pick<Clients, 'welcome'>
  guestViewOf: GuestViewOf
}

/** The plans that are in memory. */
export class OpenPlans {
  readonly #services: Services
  readonly #plans = new InMemory<OpenPlan>()
  readonly #events = createNanoEvents<PlanEvents>()

  constructor(services: Services) {
    this.#services = services
    services.holders.onChange((paths) => {
      for (const { file } of this.#plans.all) if (paths.includes(file.path)) file.changed()
    })
    // A window may go on showing a plan without sending any command that would fail. A welcome carries the notice.
    services.store.events.on('damaged', () => {
      for (const client of this.#plans.all.flatMap(({ followers }) => followers))
        services.clients.welcome(client)
    })
  }

  on<Name extends keyof PlanEvents>(event: Name, listener: PlanEvents[Name]): void {
    this.#events.on(event, listener)
  }

  /** The plan with this id, loaded and in step with its file. */
  open(id: string): OpenPlan {
    return this.#plans.use(id) ?? this.#load(id)
  }

  /** Neither loads the plan nor keeps it in memory any longer. */
  ifOpen(id: string): OpenPlan | undefined {
    return this.#plans.peek(id)
  }

  /** Closes a plan while `work` changes it in the store. Its followers then get it afresh, or hear that it is erased. */
  whileClosed<Result>(id: string, work: () => Result): Result {
    const followers = this.ifOpen(id)?.followers ?? []
    for (const client of followers) client.unfollow(`plan/${id}`)
    this.#plans.close(id)
    try {
      return work()
    } finally {
      for (const client of followers) {
        const plan = planById(this.#services.store, id) && this.open(id)
        if (plan) client.follow(`plan/${id}`, () => plan.attach(client))
        if (plan) client.emit('status', { plan: id, status: plan.statusFor(client) })
        else client.emit('forgotten', { plan: id })
      }
    }
  }

  /** Saves and closes every plan. Returns the texts whose saving failed. */
  close(): { path: string; text: string }[] {
    const texts = this.#plans.all.map(({ file, text }) => ({ file, text }))
    this.#plans.closeAll()
    return texts.flatMap(({ file, text }) =>
      file.status.state === 'failed' ? { path: file.path, text } : [],
    )
  }

  #load(id: string) {
    const { store, checks, code, holders, projects, guestViewOf } = this.#services
    const listed = requirePlan(store, id)
    // Listing the project may find that the file was renamed.
    const project = projects.open(listed.root)
    // The file may hold the text of a parked review again. A plan that was only listed must not adopt that text.
    if (!listed.kept) holders.settle(listed.path)
    const plan: OpenPlan = new OpenPlan(requirePlan(store, id), project, {
      store,
      checks,
      code,
      guestViewOf,
      holdsPath: (source) => holders.holdsPath(id, source),
      changed: () => projects.planChanged(id),
      roundClosed: (round) => this.#events.emit('round', plan, round),
    })
    this.#plans.add(id, plan)
    this.#events.emit('opened', plan)
    return plan
  }
}
