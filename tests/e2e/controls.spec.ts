import { expect, launchApp, test } from '../support/e2e'
import { numberedPlan, partsOf } from '../support/window'

test('completion, tabs and toasts answer their keys, and no toast covers a dialog’s main button', async ({
  box,
}) => {
  box.write('docs/plans/cache.md', numberedPlan)
  const { window } = await launchApp(box, box.path('docs/plans/cache.md'))
  const { page, press, type, field, steps, dialog } = partsOf(window)
  await expect(steps.first()).toBeVisible()

  const commands = field('Review commands')
  const options = page.getByRole('listbox', { name: 'Completions' }).getByRole('option')
  await press('Mod+j')
  await type('de')
  await expect(options).toHaveCount(1)
  await press('Tab')
  await expect(options).toHaveCount(5)
  await press('ArrowDown', 'ArrowDown')
  await expect(commands).toHaveAttribute('aria-activedescendant', await options.nth(1).getAttribute('id'))
  await press('Enter')
  await expect(commands).toHaveValue('del 2 ')
  await press('Enter')
  await expect(steps.nth(1)).toContainText('Delete this step')
  await press('ArrowDown')
  await options.filter({ hasText: /^keep/ }).click()
  await expect(commands).toHaveValue('keep ')
  await expect(commands).not.toHaveAttribute('aria-activedescendant')
  await options.first().click()
  await expect(commands).toHaveValue('keep 1 ')

  await page.getByRole('tab', { name: 'Steps' }).click()
  await press('ArrowLeft')
  await expect(page.getByRole('tabpanel', { name: 'Changes' })).toBeVisible()
  await press('ArrowRight', 'ArrowRight')
  await expect(page.getByRole('tab', { selected: true })).toHaveText('Threads 1')

  await press('Mod+Shift+Enter')
  await expect(dialog.getByRole('region')).toContainText('Delete')
  await dialog.getByRole('button', { name: 'Copy' }).click()
  const toast = page.getByRole('status').filter({ hasText: 'Copied.' })
  // A toast's timer stops under the pointer.
  await toast.hover()
  const send = await dialog.getByRole('button', { name: 'Request changes' }).boundingBox()
  const { x, width } = await toast.boundingBox()
  expect(x + width).toBeLessThan(send.x)
  await toast.getByRole('button', { name: 'Dismiss' }).click()
  await expect(toast).toBeHidden()
  await expect(dialog).toBeVisible()
})
