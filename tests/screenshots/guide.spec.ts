// Follows docs/guide step by step in real Electron, and takes its pictures: npm run screenshots
import { join } from 'node:path'
import { claude } from '../integration/agents/payloads'
import { expect, test } from '../support/e2e'
import { sendVerdict, switchTo } from '../support/window'
import { commentOn, joinAsGuest, openExample, photograph, select } from './stage'

const checkout = '.planning/phases/04-checkout/04-02-PLAN.md'
const limits = 'docs/plans/rate-limiting.md'

async function runCommands({ field }, ...commands) {
  await field('Review commands').fill(commands.join('\n'))
  await field('Review commands').press('Enter')
}

async function commentOnRetrying(sam) {
  await sam.steps.first().getByRole('heading').click()
  await commentOn(
    sam,
    'retry three times on any error',
    'A blind retry can charge twice. Send an idempotency key.',
  )
}

test('the README', async ({ box }) => {
  const plan = 'docs/plans/discount-codes.md'
  const sam = await openExample(box, plan, { whole: true })
  claude(box, { id: '7b0c7623', file: box.path(plan), text: box.read(plan) }).submit()
  await expect(sam.header).toContainText('Claude Code is waiting')
  await commentOn(sam, 'ignores expired codes', 'Say that the code has expired.')
  await sam.page.locator('.cm-reference', { hasText: 'cartTotal()' }).click()
  const pane = sam.page.getByRole('region', { name: 'Code', exact: true })
  await expect(pane).toContainText('cartTotal is used in 4 files')
  await expect(pane.locator('.cm-marked .tok-keyword').first()).toBeVisible()
  await photograph(box, sam.page, 'window')
})

test('getting started', async ({ box }) => {
  const sam = await openExample(box, checkout)
  const { page, button, header } = sam
  await page.getByRole('tab', { name: /^Checks/ }).click()
  await expect(button('Set to false')).toBeVisible()
  await expect(sam.statusBar).toContainText('references to the code')
  await photograph(box, page, 'checks')
  await button('Set to false').click()
  await expect.poll(() => box.read(checkout)).toContain('autonomous: false')

  await page.getByRole('tab', { name: /^Steps/ }).click()
  await commentOnRetrying(sam)
  await button('Finish review').click()
  await page.getByRole('radio', { name: /^Approve/ }).check()
  await expect(sam.dialog.getByRole('region')).toContainText(/A blind retry[^]*APPROVE/)
  await button('Approve').click()
  await expect(header).toContainText('Approved')
  await switchTo(sam.page, 'Edit')
  await sam.editor.press('x')
  await expect(header).toContainText('Changed since approval')
})

test('a review over two rounds', async ({ box }) => {
  const sam = await openExample(box, limits)
  const { page, button, dialog, panel } = sam

  await commentOn(sam, '10 minutes', 'Why ten? One is enough to refill the bucket.')
  await runCommands(
    sam,
    'edit 2 Use a sliding window of 60 requests a minute',
    'add after 3 Log each refusal',
    'del 5 The API docs are generated',
  )
  await expect(panel).toContainText('Log each refusal')
  await photograph(box, page, 'requests')

  await button('Finish review').click()
  await page.getByRole('radio', { name: /^Request changes/ }).check()
  await expect(dialog.getByRole('region')).toContainText('REVISE')
  await photograph(box, page, 'verdict', dialog)
  await sendVerdict(sam, 'Request changes')

  const steps = `[2] Use a sliding window of 60 requests a minute → src/api/bucket.ts
[3] Answer 503 with \`Retry-After\` when the bucket is empty → src/api/routes.ts
[4] Count refusals in the metrics → src/api/routes.ts
[5] Forget callers who have been idle for 10 minutes → src/api/bucket.ts
[6] Describe the limit and the 429 answer → docs/api.md`
  box.write(limits, box.read(limits).replace(/\[2\][^]*\[5\].*/, steps))
  await expect(panel).toContainText('Changed unasked')
  await photograph(box, page, 'round-two')

  const pick = (card) =>
    panel.getByRole('listitem').filter({ hasText: card }).getByRole('heading').first().click()
  await pick('Request untouched')
  await sam.press('a')
  await expect.poll(() => box.read(limits)).not.toContain('Describe the limit')
  await switchTo(sam.page, 'Edit')
  await select(sam, '503')
  await sam.type('429')
  await switchTo(sam.page, 'Review')
  await expect.poll(() => box.read(limits)).toContain('Answer 429 with')
  await expect(panel).not.toContainText('Changed unasked')
  await pick('For you to judge')
  await sam.press('y')
  await button('Finish review').click()
  await page.getByRole('radio', { name: /^Approve/ }).check()
  await expect(dialog.getByRole('region')).toContainText('APPROVE')
  await sendVerdict(sam, 'Approve')
  expect((await box.run(['verify', limits])).code).toBe(0)
})

test('gating an agent', async ({ box }) => {
  const sam = await openExample(box, limits)
  const { page, dialog, header } = sam
  await box.run(['setup', 'claude', '--yes'])
  expect((await box.run(['doctor', 'claude'])).stdout).toContain('Claude Code: the gate works')
  await sam.press('Mod+,')
  await dialog.getByRole('radio', { name: 'Agents' }).check()
  await expect(dialog.getByRole('region', { name: 'Claude Code' })).toContainText('Works')
  await photograph(box, page, 'gates', dialog)
  await sam.press('Escape')

  const text = `# Add a wish list

## Steps

1. Store a list of book ids for each customer in \`src/cart/store.ts\`
2. Add routes to read and change the list in \`src/api/routes.ts\`
3. E-mail customers when a book on their list gets cheaper

## Verification

Add a book, sign out and in again, and see it on the list.
`
  const session = { id: '7b0c7623', file: join(box.home, '.claude/plans/wish-list.md') }
  const first = claude(box, { ...session, text }).submit()
  await expect(page.getByText('session 7b0c7623')).toBeVisible()
  await sam.press('Alt+w')
  await expect(header).toContainText('Claude Code is waiting')
  await runCommands(sam, 'del 3 Nobody has agreed to e-mails')
  await expect(sam.panel).toContainText('Nobody has agreed')
  await photograph(box, page, 'waiting')
  await sam.button('Finish review').click()
  await sendVerdict(sam, 'Request changes')
  expect(JSON.stringify(await first.answer)).toContain('Nobody has agreed')

  const revised = claude(box, { ...session, text: text.replace(/3\. .*\n/, '') })
  const second = revised.submit()
  await expect(sam.panel).toContainText('Met')
  await expect(header).toContainText('Claude Code is waiting')
  await sam.button('Finish review').click()
  await expect(dialog.getByRole('region')).toContainText('APPROVE')
  await sendVerdict(sam, 'Approve')
  expect(JSON.stringify(await second.answer)).toContain('allow')
})

test('inviting a colleague', async ({ box, page }) => {
  const sam = await openExample(box, limits)
  await sam.button('Invite').click()
  await sam.field('Label').fill('For Ana')
  await sam.button('Create link').click()
  const link = await sam.dialog.getByLabel('Invite link').inputValue()
  await photograph(box, sam.page, 'invite', sam.dialog)
  await sam.press('Escape')

  const ana = await joinAsGuest(page, link, 'Ana')
  await commentOn(ana, '60 requests a minute', 'The search box alone sends more than that.')
  await ana.button('Approve or object').click()
  await page.getByRole('radio', { name: /^Object/ }).check()
  await ana.field('Note').fill('Too low for search.')
  await ana.button('Send stance').click()
  await expect(sam.panel).toContainText('The search box alone')
  await expect(ana.statusBar).toContainText('Saved')
  await photograph(box, page, 'guest')

  await sam.button('Finish review').click()
  await expect(sam.dialog.getByRole('region')).toContainText('Too low for search.')
  await photograph(box, sam.page, 'objection', sam.dialog)
  await sam.press('Escape')
  await sam.button('Invite').click()
  await sam.button('Revoke').click()
  await expect(page.getByText(/revoked/)).toBeVisible()
})
