// Follows docs/guide/checking-against-the-code.md in real Electron, and takes its picture: npm run screenshots
import { expect, test } from '../support/e2e'
import { openExample, photograph } from './stage'

const plan = 'docs/plans/discount-codes.md'

test('checking a plan against the code', async ({ box }) => {
  const { page, button, dialog, field, press, steps, type } = await openExample(box, plan, { whole: true })
  const pane = page.getByRole('region', { name: 'Code', exact: true })
  await page.locator('.cm-reference', { hasText: 'cartTotal()' }).click()
  await expect(pane).toContainText('cartTotal is used in 4 files')
  await expect(pane.locator('.cm-marked .tok-keyword').first()).toBeVisible()
  await photograph(box, page, 'code')

  await button('src/cart/reminder.ts:5').click()
  await expect(field('Code of src/cart/reminder.ts')).toBeFocused()
  await press('q')
  await expect(field('Comment')).toBeFocused()
  await type('A reminder has no discount code. What does it pass?')
  await press('Mod+Enter')
  await steps.nth(1).getByRole('button', { name: 'Send to agent' }).click()
  await steps.nth(1).getByRole('button', { name: 'Fix', exact: true }).click()
  await expect.poll(() => box.read(plan)).toContain('total.ts:16')
  await steps.nth(2).getByRole('button', { name: 'Fix', exact: true }).click()
  await expect.poll(() => box.read(plan)).not.toContain('route.ts')
  await button('Finish review').click()
  await expect(dialog).toContainText('Code from src/cart/reminder.ts, line 5:')
})
