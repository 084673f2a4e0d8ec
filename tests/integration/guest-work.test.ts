import { expect, test } from 'vitest'
import { docFrom, textOf } from '#shared/review/documents'
import { hashText } from '#shared/review/text/hash'
import { sandbox } from '../support/integration'
import { openPlan } from '../support/sandbox'
import { joinAsGuest, startProxy, through } from '../support/sharing'

async function sharing() {
  const box = sandbox()
  const path = box.write('plans/cache.md', '# Cache\n\n1. Measure\n2. Add the cache\n')
  await box.serve()
  const owner = box.connect()
  const plan = await openPlan(owner, path)
  const { link } = await owner.send('invite.create', { plans: [plan.id], role: 'edit' })
  const proxy = await startProxy(box, Number(new URL(link).port))
  const guest = await joinAsGuest(box, through(proxy, link), 'Guest')
  const take = (stance, note, seen = hashText(guest.text.toJSON())) =>
    guest.connection.send('stance.set', { plan: plan.id, stance, note, seen })
  async function away(meanwhile) {
    const { target } = proxy
    proxy.target = undefined
    proxy.cut()
    await expect.poll(() => guest.connection.state.kind).toBe('offline')
    const result = meanwhile()
    proxy.target = target
    return result
  }
  return { owner, plan, proxy, guest, take, away }
}

test('an objection made offline is kept when the text has changed, and an approval is refused', async () => {
  const { plan, guest, take, away } = await sharing()
  const earlier = hashText(guest.text.toJSON())
  await away(() => {
    plan.text.insert(0, 'x')
    return take('object', 'No way back')
  })
  await expect(take('approve', '', earlier)).rejects.toThrow('the plan has changed')
  expect(plan.review().stances).toMatchObject([{ stance: 'object', note: 'No way back', textHash: earlier }])
})

test('an approval that waits for offline typing does not replace the objection that followed it', async () => {
  const { plan, guest, take, away } = await sharing()
  await away(() => {
    guest.text.insert(0, 'x')
    return Promise.all([take('approve', ''), take('object', 'On second thoughts')])
  })
  await expect.poll(() => plan.text.toJSON()).toMatch(/^x/)
  expect(plan.review().stances).toMatchObject([{ stance: 'object', note: 'On second thoughts' }])
})

test('typing is acknowledged only once the host has it', async () => {
  const { owner, plan, proxy, guest, away } = await sharing()
  const { typing } = guest.rooms
  const hostText = async () =>
    textOf(
      docFrom((await owner.send('plan.open', { plan: plan.id, documents: true })).documents.text),
    ).toJSON()
  const acknowledgedText = () =>
    new Promise((resolve) => typing.onChange(() => typing.acknowledged && resolve(hostText())))

  proxy.freeze()
  guest.text.delete(0, 2)
  expect(await hostText()).toMatch(/^# Cache/)
  expect([guest.connection.state.kind, typing.acknowledged]).toEqual(['online', false])
  guest.text.insert(0, '## ')
  proxy.thaw()
  expect(await acknowledgedText()).toMatch(/^## Cache/)

  await away(() => guest.text.insert(0, '#'))
  expect(typing.acknowledged).toBe(false)
  expect(await acknowledgedText()).toMatch(/^### Cache/)
})
