import type { CommandName } from '#shared/protocol/messages'
import { Refusal } from '#shared/protocol/refusal'
import type { Person } from '#shared/review/model'
import { planPlaces } from '../../agents/plan-places'
import { locate } from '../../project/finding/root'
import type { Handlers } from '../server/client'
import { dataPath } from '../../system/data-folder'
import type { Host } from '../host'
import { sameSender } from '../waits/sessions'
import { submit } from '../waits/submit'
import { reviewHandlers } from '../review/handlers'

type Names = Extract<CommandName, `${'wait' | 'queue' | 'agent' | 'gsd' | 'setup'}.${string}`>

const gates = () => import('../../agents/gates')

/** A plan that lies outside its agent's project stays in the one that it was submitted to. */
function planAt(host: Host, path: string) {
  const [wait] = host.queue.where((each) => each.path === path)
  return host.plan(host.project(wait?.root ?? locate(path, planPlaces).root).include(path))
}

export const agentHandlers: Handlers<Names> = {
  async 'wait.start'(submission, { host, client }) {
    const known = host.queue.get(submission.wait)
    if (known) {
      host.queue.attach(known, host.plan(known.plan), client)
      return { plan: known.plan, root: known.root, since: known.since, unattended: false }
    }
    const { pending, ...started } = await submit(host, client, submission)
    return { ...started, unattended: pending && host.queue.needsWindow(submission.display) }
  },

  'wait.delivered'({ wait, notesFollow }, { host, client }) {
    host.queue.update(wait, { delivered: true, notesFollow })
    client.unfollow(`wait/${wait}`)
  },

  'wait.finish'({ approved, ...sender }, { host: { queue } }) {
    const latest = queue.where((wait) => sameSender(wait, sender)).at(-1)
    if (!latest || latest.finished) return {}
    const { id, round } = latest
    if (approved && round?.verdict === 'approve') {
      queue.update(id, { finished: true })
      return { released: { wait: id, approval: round } }
    }
    if (!round || round.verdict === 'approve') queue.remove(id, 'The plan was answered in the terminal.')
    return {}
  },

  async 'wait.annotate'({ wait: id }, { host }) {
    const { annotate } = await import('../waits/inline-comments')
    const { plan, round } = host.queue.get(id) ?? {}
    if (!plan || !round) throw new Refusal('That wait has no verdict.')
    // A hook that waits on the same plan carries the comments itself, and its approval is of the bytes as they are.
    const hooked = host.queue.where(
      (wait) => wait.agent !== 'editor' && wait.round?.id === round.id && wait.plan === plan,
    )
    if (!hooked.some((wait) => host.queue.stateOf(wait) !== 'undelivered'))
      annotate(host.store, host.plan(plan), round)
  },

  'queue.follow': (_input, { host, client }) => host.queue.follow(client),

  'queue.dismiss': ({ wait }, { host }) => host.queue.remove(wait),

  'agent.threads': async ({ path }, { host }) =>
    (await import('../review/remarks')).threadsFor(planAt(host, path)),

  'agent.reply'({ path, thread, body, agentName }, context) {
    // The name is the client's own claim, so it cannot stand alone as a person's might.
    const person: Person = { id: 'agent', name: `${agentName} (agent)`, color: '#6b7280', role: 'comment' }
    const { id: plan } = planAt(context.host, path)
    return reviewHandlers['thread.reply']({ plan, thread, body }, { ...context, person })
  },

  'gsd.feedback': async ({ path, format }, { host }) =>
    (await import('../gsd/feedback')).gsdFeedback(host, path, format),

  async 'setup.preview'(input) {
    const { draft, notes } = await (await gates()).draftSetup(input, dataPath())
    return { diff: draft.diff, notes }
  },

  async 'setup.apply'(input) {
    const { draftSetup, examineGate } = await gates()
    const { draft } = await draftSetup(input, dataPath())
    draft.apply()
    return examineGate(input.agent, input.project)
  },

  'setup.doctor': async ({ project }) => (await gates()).examineGates(project),
}
