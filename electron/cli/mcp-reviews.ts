import { setTimeout as sleep } from 'node:timers/promises'
import { nanoid } from 'nanoid'
import type { Verdict } from '#shared/review/model'
import { withRereading } from '../agents/model'
import { withHost } from '../host/connect'
import { approvedSource, waitOn, type Delivery, type Submission } from './waiting'

const statuses: Record<Verdict, string> = {
  approve: 'approved',
  revise: 'changes_requested',
  deny: 'rejected',
  cancel: 'cancelled',
}

const notice = 'An MCP client is not held back by the review: it is only told to wait for your verdict.'

interface Review {
  submission: Submission
  /** `received` tells the host that the model has the outcome. */
  delivery: Promise<Delivery & { received(): void }>
}

/** The reviews of one MCP session. Each outlasts the calls that wait for it, since clients cut long calls short. */
export class Reviews {
  readonly #reviews = new Map<string, Review>()

  submit(path: string, agentName?: string): string {
    const id = nanoid()
    // A plan that is submitted again takes the place of its earlier wait.
    const session = `${process.pid}:${path}`.slice(-200)
    this.#start(id, { path, cwd: '.', agent: 'mcp', agentName, session, notice })
    return id
  }

  async wait(id: string, seconds: number, signal: AbortSignal): Promise<Record<string, unknown>> {
    const review = this.#reviews.get(id)
    if (!review) throw new Error(`There is no review "${id}" in this session. Submit the plan again.`)
    const { path } = review.submission
    const delivery = await Promise.race([
      review.delivery,
      sleep(seconds * 1000, undefined, { signal, ref: false }),
    ])
    if (!delivery)
      return {
        status: 'pending',
        review: id,
        path,
        feedback: 'No verdict yet, so the plan is not approved. Call wait_for_verdict with this review.',
      }
    delivery.received()
    const { outcome } = delivery
    if (outcome.kind === 'bounced')
      return { status: 'changes_requested', review: id, path, feedback: outcome.feedback }
    if (outcome.kind === 'ended')
      return {
        status: 'cancelled',
        review: id,
        path,
        feedback: `${outcome.reason} The plan is not approved.`,
      }
    const { round } = outcome
    // The file may have changed between the verdict and this call.
    if (round.verdict === 'approve' && approvedSource(path, round) === undefined) {
      this.#start(id, review.submission)
      return this.wait(id, seconds, signal)
    }
    return { status: statuses[round.verdict], review: id, path, feedback: withRereading(round, path) }
  }

  #start(id: string, submission: Submission) {
    const delivery: Review['delivery'] = new Promise((resolve, reject) => {
      const deliver = (given: Delivery) => new Promise<void>((received) => resolve({ ...given, received }))
      withHost((host) => waitOn(host, submission, deliver)).catch(reject)
    })
    // The next call reports it.
    delivery.catch(() => {})
    this.#reviews.set(id, { submission, delivery })
  }
}
