import { setImmediate as nextTurn } from 'node:timers/promises'
import type { PlanEntry } from '#shared/protocol/plans'
import { messageOf } from '#shared/protocol/refusal'
import { isInside } from '../../project/files/disk'
import { textIfReadable } from '../../project/files/text-file'
import { usesPublishing } from '../../published/places'
import { pathInProject, subjectOf } from '../../published/subject'
import type { OpenPlans } from '../plans/open-plans'
import type { OpenProject } from '../plans/projects/open-project'
import type { Store } from '../store/database'
import { planById } from '../store/plans'
import { versionsOf } from '../store/versions'
import { noReviews, reviewsOf, type PlanReviews } from './plan-reviews'
import { ReviewFolder } from './review-folder'
import { summaryOf } from './summary'
import { takeIn } from './take-in'

/** Keeps a project's list and its open reviews in step with what is published. */
export class PublishedProject {
  readonly folder: ReviewFolder
  readonly #store: Store
  readonly #project: OpenProject
  readonly #plans: Pick<OpenPlans, 'ifOpen'>
  /** The plans that wait for their turn. */
  readonly #due = new Set<string>()
  /** Work is done one piece at a time, so that an older reading never overwrites a newer one. */
  #queue: Promise<unknown>
  #closed = false

  constructor(store: Store, project: OpenProject, plans: Pick<OpenPlans, 'ifOpen'>) {
    this.#store = store
    this.#project = project
    this.#plans = plans
    this.folder = new ReviewFolder(store, project.root)
    this.#queue = this.folder.read().catch(() => {})
    project.on('close', () => (this.#closed = true))
  }

  /** These plans have changed. With none named, the folder has. */
  async update(ids?: string[]): Promise<void> {
    if (!ids) await this.#inTurn(() => this.folder.read())
    const isOpen = (id: string) => Number(!!this.#plans.ifOpen(id))
    const all = ids ?? this.#project.view.plans.map(({ id }) => id)
    for (const id of all.toSorted((a, b) => isOpen(b) - isOpen(a))) {
      if (this.#due.has(id)) continue
      this.#due.add(id)
      // Each waits for the one before, so that a verdict never queues behind a whole project.
      await this.#inTurn(async () => {
        this.#due.delete(id)
        await this.#updatePlan(id)
      })
      // This thread also carries the window's input.
      await nextTurn()
    }
  }

  /** What is published about a plan this very moment, which its review then has too. */
  catchUp(id: string): Promise<PlanReviews | undefined> {
    return this.#inTurn(async () => {
      await this.folder.read()
      return await this.#updatePlan(id)
    })
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    const result = this.#queue.then(() => (this.#isOver ? undefined : work()))
    this.#queue = result.catch(() => {})
    return result
  }

  get #isOver() {
    return this.#closed || !this.#store.open
  }

  #openPlan(id: string) {
    const plan = this.#plans.ifOpen(id)
    return plan?.project === this.#project ? plan : undefined
  }

  /** A finished plan is read only while it is open. */
  #textOf({ id, path, stage }: PlanEntry) {
    return this.#openPlan(id)?.text ?? (stage === 'live' ? textIfReadable(path) : undefined)
  }

  async #updatePlan(id: string): Promise<PlanReviews | undefined> {
    const { root } = this.#project
    if (!planById(this.#store, id)) return undefined
    const entry = this.#project.entry(id)
    const text = isInside(root, entry.path) ? this.#textOf(entry) : undefined
    if (text === undefined) {
      this.#project.setPublished(id, undefined)
      return undefined
    }
    const subject = subjectOf(text)
    const history = new Set(versionsOf(this.#store, id).map(({ textHash }) => textHash))
    let { failure } = this.folder
    const claims = await this.folder.claimsFor(id)
    const reviews = await reviewsOf(root, claims, pathInProject(root, entry.path), subject, history).catch(
      (error: unknown) => {
        failure = messageOf(error)
        return noReviews(subject)
      },
    )
    if (this.#isOver || !planById(this.#store, id)) return undefined
    const plan = this.#openPlan(id)
    if (plan) takeIn(plan, reviews, this.folder)
    const needed = this.#project.settingsFor(id).approvals
    const summary = {
      ...summaryOf(this.#store, this.#project.entry(id), reviews, this.folder),
      needed,
      failure,
    }
    this.#project.setPublished(id, usesPublishing(root) ? summary : undefined)
    return reviews
  }
}
