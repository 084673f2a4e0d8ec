import { expect } from 'vitest'
import { hashText } from '#shared/review/text/hash'
import { sandbox } from './integration'
import { dialects, draftsOf } from './review'
import { openPlan } from './sandbox'
import { relayToken, startRelayNode } from './sharing'

export const path = 'docs/plans/limits.md'

/** A host with one plan open, and the owner's commands on it. */
export async function reviewing(files = {}) {
  const box = sandbox()
  for (const [name, text] of Object.entries({ [path]: dialects.numbered(), ...files })) box.write(name, text)
  const host = await box.serve()
  const owner = box.connect()
  const plan = await openPlan(owner, box.path(path))
  const seen = (each = plan) => ({ plan: each.id, seen: hashText(each.text.toJSON()) })
  const input = (verdict, rest = {}) => ({ plans: [seen()], verdict, ...rest })
  let relay
  return {
    box,
    host,
    owner,
    plan,
    seen,
    ask: (script) => owner.send('thread.add', { plan: plan.id, drafts: draftsOf(plan.doc, script) }),
    preview: async (verdict) => (await owner.send('verdict.preview', input(verdict)))[0],
    decide: async (verdict, rest = {}, id = undefined) =>
      (await owner.send('verdict.send', input(verdict, rest), id))[0],
    async invite(role = 'comment') {
      relay ??= await startRelayNode(box)
      return (
        await owner.send('invite.create', {
          plans: [plan.id],
          role,
          relay: { url: relay.origin, token: relayToken },
        })
      ).link
    },
    async agentWrites(text) {
      box.write(path, text)
      await expect.poll(() => plan.text.toJSON()).toBe(text)
    },
  }
}

export const states = (plan) => plan.review().threads.map(({ state }) => state)
