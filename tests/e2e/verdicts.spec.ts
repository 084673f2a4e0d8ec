import { expect, test } from '../support/e2e'
import { numberedPlan, partsOf, sendVerdict } from '../support/window'

const name = 'docs/plans/cache.md'

test('each role gets its own tools, and an approval waits for the approvals that it needs', async ({
  box,
  browser,
  page,
}) => {
  box.write(name, numberedPlan)
  box.write('.planroom.yml', 'approvals: 2\n')
  const owner = partsOf(page)
  await page.goto((await box.serve(name)).url)
  async function invite(role) {
    await owner.button('Invite').click()
    await page.getByRole('radio', { name: new RegExp(`^${role}`) }).check()
    await owner.button('Create link').click()
    const row = owner.dialog.getByRole('listitem').filter({ hasText: `Can ${role}` })
    const link = await row.getByLabel('Invite link').inputValue()
    await owner.press('Escape')
    const guest = partsOf(await (await browser.newContext()).newPage())
    box.onClose(() => guest.page.context().close())
    await guest.page.goto(link)
    await guest.field('Your name').fill(`${role}er`)
    await guest.press('Enter')
    await guest.steps.first().getByRole('heading').click()
    return guest
  }
  async function takeStance({ page: own, button, field }, stance, note) {
    await button('Approve or object').click()
    await own.getByRole('radio', { name: stance }).check()
    await field('Note').fill(note)
    await button('Send stance').click()
  }
  const [viewer, commenter, editor] = [await invite('View'), await invite('Comment'), await invite('Edit')]

  await commenter.press('d')
  await commenter.type('We know already')
  await commenter.press('Mod+Enter')
  for (const { steps } of [viewer, editor]) await expect(steps.first()).toContainText('We know already')
  for (const [guest, modes] of [
    [viewer, 'ReviewSource'],
    [commenter, 'ReviewSource'],
    [editor, 'ReviewEditSource'],
  ])
    await expect(guest.page.getByRole('radiogroup', { name: 'Mode' })).toHaveText(modes)
  await expect(viewer.steps.getByRole('button')).toHaveCount(0)
  await expect(viewer.field('Review commands')).toBeHidden()
  await expect(commenter.button('Apply')).toBeHidden()
  await expect(editor.button('Apply')).toBeVisible()
  for (const { button } of [viewer, commenter, editor]) await expect(button('Finish review')).toBeHidden()

  await takeStance(commenter, /^Object/, 'Too much at once')
  await owner.button('Finish review').click()
  await page.getByRole('radio', { name: /^Approve/ }).check()
  for (const words of ['Too much at once', 'Apply or dismiss it first', '1 of the 2 approvals'])
    await expect(owner.dialog).toContainText(words)
  await takeStance(editor, /^Approve/, '')
  await expect(owner.dialog).not.toContainText('of the 2 approvals')

  // The guest approved the text as it was before this.
  await owner.dialog.getByRole('button', { name: 'Apply' }).click()
  await expect(owner.dialog).toContainText('1 of the 2 approvals')
  await expect(owner.button('Approve')).toBeDisabled()
  await expect(editor.steps).toHaveCount(4)
  await takeStance(editor, /^Approve/, 'Better')
  await expect(owner.dialog.getByRole('region')).toContainText('Better')
  await sendVerdict(owner, 'Approve')
  await expect(viewer.header).toContainText('Approved')
})

test('two windows keep their own drafts, and no verdict is sent into the void', async ({
  box,
  page,
  context,
}) => {
  box.write(name, numberedPlan)
  const server = await box.serve(name)
  const { port } = box.address()
  const [first, second] = [partsOf(page), partsOf(await context.newPage())]
  for (const [window, words] of [
    [first, 'From the first'],
    [second, 'From the second'],
  ]) {
    await window.page.goto(server.url)
    await window.steps.first().getByRole('heading').click()
    await window.press('Alt+c')
    await window.field('Comment').fill(words)
  }
  await first.button('Save').click()
  await second.page.getByRole('tab', { name: 'Threads' }).click()
  await expect(second.panel).toContainText('From the first')
  await second.page.reload()
  await expect(second.field('Comment')).toHaveValue('From the second')

  const { dialog, button, field, header, press } = first
  await button('Finish review').click()
  await field('Note').fill('Smaller, please')
  await expect(dialog.getByRole('region')).toContainText('Smaller, please')
  await server.kill()
  await expect(dialog).toContainText('The host is away')
  await expect(button('Request changes')).toBeDisabled()
  await box.serve(name, '--port', String(port))

  const cancelled = box.start(['review', name])
  await page.getByRole('radio', { name: /^Cancel the turn/ }).check()
  await sendVerdict(first, 'Cancel the turn')
  expect((await cancelled.done).stdout).toContain('Result: CANCEL')

  const revised = box.start(['review', name])
  await expect(header).toContainText('is waiting')
  await press('Mod+Shift+Enter')
  await expect(dialog.getByRole('region')).toContainText(/Smaller, please/)
  const shown = await dialog.getByRole('region').textContent()
  await sendVerdict(first, 'Request changes')
  expect(shown).toContain('From the first')
  expect((await revised.done).stdout.trim()).toBe(shown.trim())

  box.write(name, `${numberedPlan}- It may be too large.\n`)
  await expect(page.getByText('1 comment is for you to judge.')).toBeVisible()
})

test('a request stays on its step when steps are counted another way', async ({ box, page }) => {
  const original =
    '# Trim\n\n## Phase 1: Prepare\n\n1. Measure the reads\n2. Pick a limit\n\n## Phase 2: Build\n\n1. Evict old entries\n2. Log each eviction\n'
  box.write(name, original)
  const window = partsOf(page)
  const { steps, field, press, button } = window
  await page.goto((await box.serve(name)).url)
  await expect(steps).toHaveText([/Prepare/, /Build/])
  const level = page.getByLabel('What counts as a step')
  await level.selectOption({ index: 1 })
  await expect(steps).toHaveText([/Measure/, /Pick/, /Evict/, /Log/])
  const { height } = await steps.nth(3).boundingBox()
  await steps
    .nth(2)
    .getByRole('heading')
    .dragTo(steps.nth(3), { targetPosition: { x: 60, y: height - 15 } })
  await button('Save').click()
  await field('Review commands').fill('del 2')
  await press('Enter')
  await expect(steps.nth(1)).toContainText('Delete this step')
  await level.selectOption({ index: 0 })
  await expect(steps).toHaveCount(2)
  await field('Review commands').fill('ok')
  await press('Enter')
  await expect(window.dialog).toContainText('no step as the plan is now counted')
  await expect(button('Approve')).toBeDisabled()
  await button('Back').click()
  await level.selectOption({ index: 1 })
  await expect(steps).toHaveCount(4)
  await field('Review commands').fill('ok')
  await press('Enter')
  await sendVerdict(window, 'Approve')
  expect(box.read(name)).toBe(
    original
      .replace('2. Pick a limit\n', '')
      .replace('Evict old entries\n2. Log each eviction', 'Log each eviction\n2. Evict old entries'),
  )
})
