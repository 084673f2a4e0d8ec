import { auditOf } from '../support/axe'
import { expect, launchApp, test } from '../support/e2e'
import { numberedPlan, partsOf, sendVerdict } from '../support/window'

const planPath = '.planning/phases/04-checkout/04-02-PLAN.md'

test('axe finds nothing in any view, in either theme', async ({ box }) => {
  box.copyExample()
  const { window } = await launchApp(box, box.path(planPath))
  const parts = partsOf(window)
  const { press, type, steps, dialog, panel, button, statusBar } = parts
  const audit = auditOf(window)

  await expect(statusBar).toContainText('1 blocker')
  await press('Mod+j')
  await type('del 3\nadd after 1 Test a double click\nkeep 2')
  await press('Enter', 'Mod+Shift+Enter')
  await expect(dialog.getByRole('region')).toContainText('REVISE')
  await audit('the verdict', '[role=dialog]')
  await sendVerdict(parts, 'Request changes')
  box.write(planPath, box.read(planPath).replace('three times', 'twice').replace('Paying shows', 'It shows'))
  await expect(panel).toContainText('Changed despite Keep')
  await audit('Changes', 'aside')
  await press('Mod+1', 'Home', 'c', 'Mod+j')
  await expect(steps.first()).toContainText('Changed unasked')
  await audit('the whole window', 'body')
  await press('Mod+2')
  await expect(panel).toContainText('Delete this step')
  await audit('Threads', 'aside')
  await press('Mod+3')
  await expect(panel).toContainText('What was checked')
  await audit('Checks', 'aside')
  for (const [name, role] of [
    ['Export', 'dialog'],
    ['Keys', 'dialog'],
    ['Project: bookshop', 'menu'],
  ]) {
    await button(name).click()
    await expect(window.getByRole(role)).toBeVisible()
    await audit(name, `[role=${role}]`)
    await press('Escape')
    await expect(button(name)).toBeFocused()
  }
})

test('the layout and the last plan are remembered, and work at 900 px', async ({ box }) => {
  box.copyExample()
  const { app, window } = await launchApp(box, box.project)
  const { press, type, title, plans, steps, button } = partsOf(window)
  const panelWidth = async () => (await window.getByRole('complementary').boundingBox()).width
  await expect(plans.last()).toContainText('Move search')
  await press('Mod+p')
  await type('receipt')
  await expect(plans).toHaveCount(1)
  await press('Enter')
  await expect(title).toHaveText('04-03 Receipt e-mail')
  await expect(steps.first()).toBeFocused()
  for (const pane of ['plans', 'editor', 'commands', 'panel']) {
    await press('F6')
    await expect(window.locator(`[data-pane=${pane}] :focus`)).toHaveCount(1)
  }
  const before = await panelWidth()
  await window.getByRole('separator', { name: 'Width of Review' }).focus()
  await press('ArrowLeft', 'ArrowLeft')

  await window.reload()
  await expect(title).toHaveText('04-03 Receipt e-mail')
  expect(await panelWidth()).toBe(before + 32)

  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(900, 600))
  await expect.poll(() => window.evaluate(() => innerWidth)).toBe(900)
  for (const part of [button('Finish review'), window.getByRole('tab', { name: 'Changes' })])
    await expect(part).toBeInViewport({ ratio: 0.95 })
  expect((await window.locator('.cm-editor').boundingBox()).width).toBeGreaterThan(550)

  const drawer = window.getByRole('navigation', { name: 'Plans' })
  await expect(drawer).toHaveCSS('opacity', '0')
  box.start(['review', planPath.replace('04-02', '04-03')])
  await expect(partsOf(window).header).toContainText('is waiting')
  box.start(['review', planPath])
  await expect(window.getByRole('img', { name: '1 other plan waiting' })).toBeVisible()
  await button('Show the plans').click()
  await expect(drawer).toHaveCSS('opacity', '1')
  await plans.nth(1).click()
  await expect(title).toHaveText('04-02 Checkout form')
  await expect(drawer).toHaveCSS('opacity', '0')
})

test('plans with a stock title go by name, and the open one stays in sight as titles grow', async ({
  box,
  page,
}) => {
  const names = Array.from({ length: 40 }, (_, index) => `docs/plans/feature-${index + 10}.md`)
  for (const name of names) box.write(name, '# Implementation Plan\n')
  const { plans, title } = partsOf(page)
  await page.goto((await box.serve(names.at(-1))).url)
  await expect(page.locator('.cm-content')).toContainText('Implementation Plan')
  await expect(title).toHaveText('feature-49')
  const open = plans.filter({ hasText: 'feature-49' })
  await expect(open).toBeInViewport({ ratio: 0.9 })

  for (const name of names.slice(-7, -1))
    box.write(name, '# A title that is long enough to need a second row\n')
  await expect(plans.filter({ hasText: 'a second row' })).toHaveCount(6)
  await expect(open).toBeInViewport({ ratio: 0.9 })
})

test('a waiting plan is shown at once, unless the user is working on another', async ({ box }) => {
  box.copyExample()
  box.write('docs/plans/cache.md', numberedPlan)
  const { window } = await launchApp(box, box.project)
  const parts = partsOf(window)
  const { press, title, plans, header, button } = parts
  await expect(title).toHaveText('04-01 Order API')

  const first = box.start(['review', 'docs/plans/cache.md'])
  await expect(title).toContainText('Trim the cache')
  const second = box.start(['review', planPath])
  await expect(plans.nth(1)).toHaveAccessibleName(/Checkout form.* is waiting/)
  await expect(title).toContainText('Trim the cache')

  await first.kill()
  await expect(header).toContainText('has gone')
  await press('Mod+Shift+Enter')
  await sendVerdict(parts, 'Approve')
  await expect(header).toContainText('Verdict not delivered')
  await button('Copy the verdict').click()
  await press('Mod+j', 'Mod+v')
  await expect(parts.field('Review commands')).toHaveValue(/APPROVE/)
  box.write('docs/plans/cache.md', numberedPlan.replace('nine', 'no'))
  await expect(header).toContainText('Changed since approval')
  await expect(button('Copy the verdict')).toBeHidden()

  await press('Alt+w')
  await expect(title).toHaveText('04-02 Checkout form')
  await press('Mod+j')
  await parts.type('stop Too risky')
  await press('Enter')
  await sendVerdict(parts, 'Reject')
  expect(await second.done).toMatchObject({ code: 4, stdout: expect.stringContaining('Too risky') })
})

test('a window that cannot be drawn says why, and reloads', async ({ box }) => {
  const { window } = await launchApp(box, box.write('plans/plan.md', '# A plan\n\n1. Add a cache.\n'))
  const { editor, press, button } = partsOf(window)
  await expect(editor).toContainText('Add a cache.')
  await window.evaluate(() => {
    const create = document.createElement.bind(document)
    document.createElement = (tag) => {
      if (tag === 'div' && document.querySelector('main')) throw new Error('Out of order')
      return create(tag)
    }
  })
  await press('Mod+2')
  await expect(window.getByRole('status')).toContainText('Out of order')
  await button('Reload').click()
  await expect(editor).toContainText('Add a cache.')
})
