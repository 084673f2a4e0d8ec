import { expect, test } from '../support/e2e'
import { partsOf } from '../support/window'

test('the Checks tab says what was checked, and folds the repeats of a rule', async ({ box, page }) => {
  const name = 'docs/plans/tax.md'
  box.write('package.json', '{ "scripts": { "test": "true", "lint": "true" } }')
  box.write(
    name,
    '# Tax\n\nRate: TBD\n\n## Steps\n\n1. Run `npm run tax`\n2. Run `npm run lints`\n3. Run `npm test`\n',
  )
  const { panel, statusBar, button, press } = partsOf(page)
  const warnings = panel.getByRole('listitem', { name: /^Warning/ })
  await page.goto((await box.serve(name)).url)
  await expect(statusBar).toContainText('3 references to the code: 1 found, 2 wrong')
  await page.getByRole('tab', { name: /^Checks/ }).click()
  await expect(warnings).toHaveText([/no script tax.*1 more like this/, /“TBD”/])
  await expect(panel).toContainText('3 references to the code')
  await expect(panel).not.toContainText(/Skipped|GSD/)

  await button('1 more like this').click()
  await expect(warnings).toHaveText([/script tax/, /script lints/, /“TBD”/])
  await warnings.nth(1).focus()
  await press('o')
  await expect(warnings).toHaveCount(2)
  await expect(warnings.first()).toBeFocused()
  await press('o')
  await button('Change to lint').click()
  await expect(statusBar).toContainText('3 references to the code: 2 found, 1 wrong')
  await expect(warnings).toHaveCount(2)
})
