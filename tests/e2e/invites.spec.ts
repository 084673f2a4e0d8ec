import { hashText } from '#shared/review/text/hash'
import { expect, launchApp, test } from '../support/e2e'
import { openPlan } from '../support/sandbox'
import { numberedPlan, partsOf } from '../support/window'

const name = 'docs/plans/cache.md'

test('a guest who is invited in round two reviews from there, while a laxer setting is held back', async ({
  box,
  page,
}) => {
  const path = box.write(name, numberedPlan.replace('nightly job', 'nightly job with hunter2'))
  box.write('.planroom.yml', 'approvals: 2\n')
  const owner = partsOf((await launchApp(box, path)).window)
  await expect(owner.editor).toContainText('hunter2')
  const connection = box.connect()
  const plan = await openPlan(connection, path)
  async function sendBackFor(text) {
    const plans = [{ plan: plan.id, seen: hashText(plan.text.toJSON()) }]
    await connection.send('verdict.send', { plans, verdict: 'revise', note: 'Again.' })
    box.write(name, text)
    await expect.poll(() => plan.text.toJSON()).toBe(text)
  }
  const drafts = [{ id: 'early', target: { kind: 'plan' }, body: 'More tests.' }]
  await connection.send('thread.add', { plan: plan.id, drafts })
  await sendBackFor(numberedPlan)
  box.write('.planroom.yml', 'approvals: 1\n')
  await expect(owner.page.getByText('“approvals” stays 2 (the file now gives 1)')).toBeVisible()

  await owner.button('Invite').click()
  await owner.dialog.getByRole('checkbox', { name: /earlier history/ }).check()
  await owner.button('Create link').click()
  const row = (label) => owner.dialog.getByRole('listitem').filter({ hasText: label })
  await expect(row('Link 1')).toContainText('with earlier history')
  await owner.field('Label').fill('For Ana')
  await owner.button('Create link').click()
  await expect(row('For Ana')).not.toContainText('earlier history')

  const guest = partsOf(page)
  await page.goto(await row('For Ana').getByLabel('Invite link').inputValue())
  await guest.field('Your name').fill('Ana')
  await guest.press('Enter')
  await expect(guest.header).toContainText('Round 2')
  await page.getByRole('tab', { name: /^Changes/ }).click()
  await expect(guest.panel).toContainText('No round since your invite')
  const history = page.getByLabel('From', { exact: true }).getByRole('option')
  await expect(history).toHaveText([/^Choose/, /^(?!Round)/])
  await expect(row('For Ana')).toContainText('Used by Ana')

  await sendBackFor(numberedPlan.replace('nine', 'eleven'))
  await expect(guest.header).toContainText('Round 3')
  await expect(guest.panel).toContainText('eleven')
  // The thread that asked for it is from before the invite.
  await expect(guest.panel).not.toContainText('unasked')
  await expect(history.filter({ hasText: 'Round' })).toHaveText([/^Round 2/])
})
