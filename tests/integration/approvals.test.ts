import { expect, test } from 'vitest'
import { hashText } from '#shared/review/text/hash'
import { sandbox } from '../support/integration'
import { rewriteInvites } from '../support/invites'
import { dialects } from '../support/review'
import { openPlan } from '../support/sandbox'
import { joinAsGuest } from '../support/sharing'

const path = 'docs/plans/limits.md'

/** A review that has begun under these settings. */
async function reviewing(settings, text = dialects.numbered()) {
  const box = sandbox()
  box.write(path, text)
  box.write('.planroom.yml', settings)
  const host = await box.serve()
  const owner = box.connect()
  const plan = await openPlan(owner, box.path(path))
  const drafts = [{ id: 'first', body: 'Reading.', target: { kind: 'plan' } }]
  await owner.send('thread.add', { plan: plan.id, drafts })
  const seen = { plan: plan.id, seen: hashText(text) }
  return {
    box,
    host,
    owner,
    plan,
    decide: async (verdict) => (await owner.send('verdict.send', { plans: [seen], verdict }))[0],
    held: () => owner.send('plan.heldSettings', { plan: plan.id }),
    async guestSays(name, stance) {
      const invite = await owner.send('invite.create', { plans: [plan.id] })
      await (await joinAsGuest(box, invite.link, name)).connection.send('stance.set', { ...seen, stance })
      return invite.id
    },
  }
}

test('more approvals count at once, and an agent that is sent back cannot lower them again', async () => {
  const { box, decide, held } = await reviewing('')
  box.write('.planroom.yml', 'approvals: 2\n')
  await expect(decide('approve')).rejects.toThrow('1 of the 2 approvals')
  expect(await held()).toEqual([])
  await decide('revise')
  box.write('.planroom.yml', 'approvals: 1\n')
  await expect(decide('approve')).rejects.toThrow('1 of the 2 approvals')
  expect(await held()).toEqual([{ name: 'approvals', counts: '2', inFile: '1' }])
  await decide('cancel')
  expect(await held()).toEqual([])
  expect((await decide('approve')).verdict).toBe('approve')
})

test('each rule has the stricter of its old and its new severity', async () => {
  const text = dialects.numbered() + '<!-- REVIEW: Left over. -->\n'
  const { box, decide, held } = await reviewing('rules: { review-comment-left: off }', text)
  box.write('.planroom.yml', 'rules: { review-comment-left: blocker }')
  await expect(decide('approve')).rejects.toThrow('blockers')
  await decide('revise')
  box.write('.planroom.yml', 'rules: { hidden-text: off, tag-stray: blocker }')
  await expect(decide('approve')).rejects.toThrow('blockers')
  expect(await held()).toEqual([
    { name: 'hidden-text', counts: 'blocker', inFile: 'off' },
    { name: 'review-comment-left', counts: 'blocker', inFile: 'warning' },
  ])
})

test('an approval through a revoked link is gone, and one through an expired link stays', async () => {
  const { box, host, owner, plan, decide, guestSays } = await reviewing('approvals: 2\n')
  for (const invite of [await guestSays('Leaked', 'approve'), await guestSays('Wary', 'object')])
    await owner.send('invite.revoke', { invite })
  await expect(decide('approve')).rejects.toThrow('1 of the 2 approvals')
  await expect.poll(() => plan.review().stances.map(({ by }) => by.name)).toEqual(['Wary'])

  await guestSays('Trusted', 'approve')
  await host.kill()
  rewriteInvites(box, `json_set(value, '$.expires', 0)`)
  await box.serve()
  expect((await owner.send('invite.list', {})).invites).toEqual([])
  const round = await decide('approve')
  expect(round.feedback).toContain('Approves: Trusted')
  expect(JSON.stringify(round)).not.toContain('Leaked')
})
