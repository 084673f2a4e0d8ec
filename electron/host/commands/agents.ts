import type { CommandName } from '#shared/protocol/messages'
import type { Handlers } from '../client'
import { submit } from '../queue/submit'

export const agentHandlers: Handlers<Extract<CommandName, `${'wait' | 'queue'}.${string}`>> = {
  async 'wait.start'(submission, { host, client }) {
    const known = host.queue.get(submission.wait)
    if (known) {
      host.queue.attach(known, host.plan(known.plan), client)
      return { plan: known.plan, root: known.root, unattended: false }
    }
    const { plan, root, pending } = await submit(host, client, submission)
    return { plan, root, unattended: pending && host.queue.needsWindow(submission.display) }
  },

  'wait.delivered'({ wait }, { host, client }) {
    host.queue.update(wait, { delivered: true })
    client.unfollow(`wait/${wait}`)
  },

  'wait.finish'({ agent, session }, { host: { queue } }) {
    const latest = queue.where((wait) => wait.agent === agent && wait.session === session).at(-1)
    if (latest && !latest.round) queue.remove(latest.id, 'The plan was answered in the terminal.')
    return { approval: latest?.round?.verdict === 'approve' ? latest.round : undefined }
  },

  'queue.follow': (_input, { host, client }) => host.queue.follow(client),

  'queue.dismiss': ({ wait }, { host }) => host.queue.remove(wait),
}
