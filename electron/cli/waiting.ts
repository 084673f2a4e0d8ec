import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { nanoid } from 'nanoid'
import type { Connection } from '#shared/client/connection'
import type { Outcome } from '#shared/protocol/agents'
import type { CommandInput } from '#shared/protocol/messages'
import type { Round } from '#shared/review/model'
import { withHost } from '../host/connect'
import { hasDisplay, launchApp } from '../host/launch-app'
import { sha256 } from '../host/sha256'
import { attempt } from '../project/disk'

export type Submission = Omit<CommandInput<'wait.start'>, 'wait' | 'display'>

/** Hands the outcome on. `source` is the file's text as it was approved. If it fails, the verdict stays undelivered. */
export type Deliver = (outcome: Outcome, source?: string) => void | Promise<void>

/** A host that dies just after the verdict must not hold the agent up. */
const receiptMs = 1000

/** A model may read this, so it holds no link: a link carries the token. */
const directions = (path: string) =>
  `Waiting for a verdict on ${path}. No window can open here: in a terminal of your own, run \`planroom serve\` and open its link, or run \`planroom review\` on that file.`

async function summon(path: string, { root, unattended }: { root: string; unattended: boolean }) {
  if (!unattended) return
  try {
    if (hasDisplay()) return await launchApp([root])
  } catch {
    // The wait stands without the app.
  }
  console.error(directions(path))
}

function outcomeOf(connection: Connection, wait: string, submission: Submission) {
  const stops: (() => void)[] = []
  return new Promise<Outcome>((resolve, reject) => {
    stops.push(
      connection.on('answer', (answer) => answer.wait === wait && resolve(answer.outcome)),
      connection.on('state', (state) => state.kind === 'closed' && reject(new Error(state.reason))),
      connection.whenever(() => {
        connection
          .send('wait.start', { ...submission, wait, display: hasDisplay() })
          .then((started) => summon(submission.path, started), reject)
      }),
    )
  }).finally(() => stops.forEach((stop) => stop()))
}

/** Queues the plan and waits, through restarts of the host, for as long as it takes. */
export async function waitOn(connection: Connection, given: Submission, deliver: Deliver): Promise<Outcome> {
  const submission = { ...given, path: resolve(given.path), cwd: resolve(given.cwd) }
  for (;;) {
    const wait = nanoid()
    const outcome = await outcomeOf(connection, wait, submission)
    const approval =
      outcome.kind === 'verdict' && outcome.round.verdict === 'approve' ? outcome.round : undefined
    const bytes = approval && attempt(() => readFileSync(submission.path))
    if (approval && (!bytes || sha256(bytes) !== approval.fileHash)) {
      // The approval was of other bytes, so the plan goes back on the queue as it is now.
      await connection.send('queue.dismiss', { wait })
      continue
    }
    await deliver(outcome, bytes?.toString())
    if (outcome.kind === 'verdict')
      await new Promise((done) => {
        setTimeout(done, receiptMs).unref()
        connection.send('wait.delivered', { wait }).then(done, done)
      })
    return outcome
  }
}

/** For a command that prints the verdict itself. It throws, saying why, if the wait ends without one. */
export async function waitForVerdict(
  submission: Submission,
  deliver?: (round: Round) => void | Promise<void>,
): Promise<Round> {
  const outcome = await withHost((connection) =>
    waitOn(connection, submission, (each) => (each.kind === 'verdict' ? deliver?.(each.round) : undefined)),
  )
  if (outcome.kind === 'verdict') return outcome.round
  throw new Error(outcome.kind === 'ended' ? outcome.reason : outcome.feedback)
}
