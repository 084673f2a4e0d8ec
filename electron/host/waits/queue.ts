import type { WaitEnding, Wait } from '#shared/protocol/agents'
import type { Round } from '#shared/review/model'
import type { Activity } from '../server/activity'
import type { Client } from '../server/client'
import type { OpenPlan } from '../plans/open-plan'
import type { OpenPlans } from '../plans/open-plans'
import type { Store } from '../store/database'
import { records, type Records } from '../store/records'
import { givesWay, hasExpired, releases, viewOf, type StoredWait } from './stored-wait'
import { waitedSpans } from './waited'

/** Longer than a client's slowest retry, so that a restart of the host shows nobody as gone. */
const reconnectMs = 5000
/** The plans of further waits stay in the store until someone opens them, which bounds the host's memory. */
const mostHeld = 100
const deliveryMs = 1500
const appStartMs = 10_000

/** Every agent's wait, in every project. A verdict is stored in its plan's review before it is sent. */
export class Queue {
  readonly #store: Store
  readonly #stored: Records<'waits'>
  readonly #spans: ReturnType<typeof waitedSpans>
  readonly #waits = new Map<string, StoredWait>()
  readonly #agents = new Map<string, Client>()
  /** Waits whose agent should be heard from in a moment: after a restart, or with the receipt of a verdict. */
  readonly #expected = new Map<string, NodeJS.Timeout>()
  readonly #windows = new Set<Client>()
  #windowDue = 0

  constructor(store: Store, plans: Pick<OpenPlans, 'on'>) {
    this.#store = store
    this.#stored = records(store, 'waits')
    this.#spans = waitedSpans(store)
    for (const wait of this.#stored.all()) {
      if (!wait.round) this.#spans.endAbandoned(wait.plan, wait.id)
      this.#waits.set(wait.id, wait)
      if (!wait.delivered) this.#expect(wait.id, reconnectMs)
    }
    plans.on('round', (plan, round) => {
      if (!releases(round)) return
      for (const wait of this.where((each) => each.plan === plan.id))
        if (!wait.round) this.#answer(wait, round)
        else if (!this.#agents.has(wait.id) && givesWay(wait, round)) this.remove(wait.id)
    })
  }

  /** The oldest first. */
  where(test: (wait: StoredWait) => boolean): StoredWait[] {
    return [...this.#waits.values()].filter(test).sort((a, b) => a.since - b.since)
  }

  stateOf({ id, round, delivered, notesFollow }: StoredWait): Wait['state'] {
    if (delivered) return notesFollow ? 'released' : 'delivered'
    if (this.#expected.has(id)) return this.#agents.has(id) ? 'waiting' : 'unconfirmed'
    if (round) return 'undelivered'
    return this.#agents.has(id) ? 'waiting' : 'gone'
  }

  /** Whether an agent was known to be waiting on the plan at that time. A waiting agent writes nothing. */
  waitedAt(plan: string, time: number): boolean {
    return this.#spans.covers(plan, time, (id) => this.#agents.has(id) && !this.get(id)?.round)
  }

  get(id: string): StoredWait | undefined {
    return this.#waits.get(id)
  }

  /** Puts the wait on the queue with its agent on this socket, and sends a verdict that is there already. */
  attach(wait: StoredWait, plan: OpenPlan, client: Client): void {
    const { id } = wait
    // The host may have died between recording a round and storing it with the wait.
    const round = wait.round ?? plan.review.rounds.slice(wait.after).find(releases)
    this.#store.transaction(() => {
      if (!round) this.#spans.begin(plan.id, id, wait.since)
      this.#stored.set(id, wait)
    })
    this.#waits.set(id, wait)
    this.#followAgent(wait, plan.activity, client)
    clearTimeout(this.#expected.get(id))
    this.#expected.delete(id)
    if (round) this.#answer(wait, round)
    else this.#publish()
  }

  update(id: string, change: Partial<StoredWait>): void {
    const wait = this.#waits.get(id)
    if (!wait || !this.#store.open) return
    const updated = { ...wait, ...change }
    this.#stored.set(id, updated)
    this.#waits.set(id, updated)
    this.#publish()
  }

  /** An agent that is still there is told the reason. */
  remove(id: string, reason = 'The review was closed in Planroom without a verdict.'): void {
    this.#stored.delete(id)
    this.#waits.delete(id)
    this.#tell(id, { kind: 'ended', reason })
    this.#agents.get(id)?.unfollow(`wait/${id}`)
    this.#publish()
  }

  /** Ends a wait because an agent has submitted the file again. What was written meanwhile was then that agent's. */
  supersede({ id, plan }: StoredWait, reason: string): void {
    if (this.#agents.has(id) || this.#expected.has(id)) this.#spans.drop(plan, id)
    this.remove(id, reason)
  }

  follow(window: Client): Wait[] {
    for (const wait of this.where((each) => hasExpired(this.#view(each), each))) this.remove(wait.id)
    window.follow('queue', () => {
      this.#windows.add(window)
      this.#windowDue = 0
      return () => this.#windows.delete(window)
    })
    return this.#list()
  }

  get hasWindow(): boolean {
    return this.#windows.size > 0
  }

  /** Of several agents that arrive together, only the first with a display is asked to start the app. */
  needsWindow(display: boolean): boolean {
    if (this.hasWindow || Date.now() < this.#windowDue) return false
    if (display) this.#windowDue = Date.now() + appStartMs
    return true
  }

  /** Takes no `OpenPlan`, which the closures here would keep in memory even once it is closed. */
  #followAgent({ id, plan }: StoredWait, activity: Activity, client: Client) {
    client.follow(`wait/${id}`, () => {
      const release = this.#agents.size < mostHeld ? activity.hold() : () => {}
      this.#agents.set(id, client)
      return () => {
        release()
        if (this.#agents.get(id) !== client) return
        this.#agents.delete(id)
        // A write that is merged next, even within this millisecond, came after the agent left.
        if (this.#store.open) this.#spans.end(plan, id, Date.now() - 1)
        this.#publish()
      }
    })
  }

  #answer(wait: StoredWait, round: Round) {
    const [answered, at] = [{ ...wait, round }, Date.now()]
    this.#waits.set(wait.id, answered)
    // The round is safe in the store already, so neither a slow disk nor a full one need keep it from the agent.
    this.#tell(wait.id, { kind: 'verdict', round })
    this.#store.attempt(() =>
      this.#store.transaction(() => {
        this.#spans.end(wait.plan, wait.id, at)
        this.#stored.set(wait.id, answered)
      }),
    )
    // With an agent there, windows hear of it with the receipt, or when none has come in time.
    if (this.#agents.has(wait.id)) this.#expect(wait.id, deliveryMs)
    else this.#publish()
  }

  #tell(wait: string, outcome: WaitEnding) {
    this.#agents.get(wait)?.emit('answer', { wait, outcome })
  }

  #expect(id: string, ms: number) {
    const giveUp = () => {
      this.#expected.delete(id)
      this.#publish()
    }
    clearTimeout(this.#expected.get(id))
    this.#expected.set(id, setTimeout(giveUp, ms).unref())
  }

  #view(wait: StoredWait) {
    return viewOf(wait, this.stateOf(wait))
  }

  #list() {
    return this.where(() => true).map((wait) => this.#view(wait))
  }

  #publish() {
    for (const window of this.#windows) window.emit('queue', this.#list())
  }
}
