import type { SentCommand } from '#shared/client/connection'
import { isReviewCommand, withPending, type Pending } from '#shared/client/pending'
import { connection } from '../host/connection'
import type { PlanStore } from '../plan-state'
import { useApp } from '../store'

/** How long after its answer a command's effect may take to show. Some have none, such as a finding sent twice. */
const effectMs = 1000

/** Keeps a plan's `pending` in step with the connection's unanswered commands, until the returned function is called. */
export function followPending(store: PlanStore): () => void {
  const answered = new WeakSet<Pending>()
  let following = true

  function drop(gone: Pending[]) {
    const { pending } = store.getState()
    if (gone.some((command) => pending.includes(command)))
      store.setState({ pending: pending.filter((command) => !gone.includes(command)) })
  }

  // A command's effect comes over the review room's socket, before or after its answer. Effects come in order, so
  // once one shows in the review, the earlier commands are done too.
  function dropArrived() {
    const { pending, review } = store.getState()
    const done = pending.filter((command) => answered.has(command))
    drop(done.slice(0, done.findLastIndex((command) => withPending(review, command) === review) + 1))
  }

  function dropLater(command: Pending) {
    const inTouch = store.getState().rooms.review.synced
    if (following) setTimeout(() => (inTouch ? drop([command]) : dropLater(command)), effectMs)
  }

  function add({ message, answer }: SentCommand) {
    const author = useApp.getState().you
    if (!author || !isReviewCommand(message) || message.input.plan !== store.getState().id) return
    const command = { ...message, author, at: Date.now() }
    store.setState(({ pending }) => ({ pending: [...pending, command] }))
    answer.then(
      () => {
        answered.add(command)
        dropArrived()
        dropLater(command)
      },
      () => drop([command]),
    )
  }

  connection.unanswered.forEach(add)
  const stops = [
    connection.on('sent', add),
    store.subscribe((now, before) => now.review !== before.review && dropArrived()),
    () => (following = false),
  ]
  return () => stops.forEach((stop) => stop())
}
