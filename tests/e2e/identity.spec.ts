import { expect, launchApp, test } from '../support/e2e'
import { filesWith } from '../support/traces'
import { cachePlan, loginPlan, twoBranches } from '../support/two-plans'
import { partsOf, switchTo } from '../support/window'

test('each branch’s plan has its own review, the owner can join two, and can forget them', async ({
  box,
}) => {
  const { git, path } = twoBranches(box)
  const { window } = await launchApp(box, path)
  const { page, editor, button, press, type, dialog } = partsOf(window)
  const requests = page.getByRole('tab', { name: /Threads\s*1/ })
  await expect(editor).toContainText('nightly job')
  await press('Mod+j')
  await type('del 4 Zq7Vx93kLmPw')
  await press('Enter')
  await expect(requests).toBeVisible()

  // Typing that goes on over the switch stays with the plan that it was meant for.
  await switchTo(page, 'Edit')
  await editor.getByText('Anything else').click()
  await press('End')
  git('switch', 'login')
  await page.keyboard.type(' but the cache', { delay: 100 })
  await expect(editor).toContainText('passkey')
  await expect(page.getByText('That review is parked')).toBeVisible()
  await expect(requests).toBeHidden()
  expect(box.read(path)).toBe(loginPlan)

  git('switch', 'main')
  await expect(requests).toBeVisible()
  await expect.poll(() => box.read(path)).toBe(cachePlan.replace('else', 'else but the cache'))

  box.write(path, '# Buy a faster server\n\n1. Ask three firms for a price, and take the lowest\n')
  await button('Show it').click()
  await expect(page.getByText('The file holds another plan now')).toBeVisible()
  await button('Show the plan in the file').click()
  await button('This is the same plan').click()
  await expect(requests).toBeVisible()
  await expect(editor).toContainText('three firms')

  await page.getByRole('tab', { name: /Changes/ }).click()
  await page.getByLabel('From').selectOption({ index: 2 })
  const entries = await page.getByLabel('From').locator('option').count()
  await button('Forget this earlier text…').click()
  await button('Erase for good').click()
  await expect(page.getByText('Erased.')).toBeVisible()
  await expect(page.getByLabel('From').locator('option')).toHaveCount(entries)

  await press('Mod+k')
  await type('Forget this plan')
  await press('Enter')
  await dialog.getByRole('button', { name: 'Erase for good' }).click()
  await expect(page.getByText('The review was erased')).toBeVisible()
  expect(filesWith(box.data, 'Zq7Vx93kLmPw')).toEqual([])
  expect(box.read(path)).toContain('three firms')
})
