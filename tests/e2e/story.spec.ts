import { mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ownerLink } from '#shared/protocol/link'
import { expect, launchApp, test } from '../support/e2e'
import { partsOf } from '../support/window'

const planPath = '.planning/phases/04-checkout/04-02-PLAN.md'

test('a plan goes from draft to approved export, with a second client watching', async ({ box, page }) => {
  box.copyExample()
  const original = box.read(planPath)
  const { app, window } = await launchApp(box, box.project)
  const mine = partsOf(window)
  const theirs = partsOf(page)

  await test.step('pick a plan, and see its steps and its blocker', async () => {
    await expect(mine.title).toHaveText('04-01 Order API')
    await window.getByRole('listitem', { name: '04-02 Checkout form, 1 blocker' }).click()
    await expect(mine.steps).toHaveText([
      /Submit the order/,
      /Build the form/,
      /Pay with a test card.*pauses here/,
    ])
    await expect(mine.statusBar).toContainText('1 blocker')
    await page.goto(ownerLink(box.address(), box.path(planPath)))
    await expect(theirs.editor).toContainText('autonomous: true')
  })

  await test.step('the blocker stops an approval', async () => {
    await mine.button('Finish review').click()
    await expect(mine.dialog).toContainText('Task 3 waits for a person')
    await expect(mine.button('Approve')).toBeDisabled()
    await mine.button('Fix or waive').click()
  })

  await test.step('fix it: the file is saved, and the other client sees the edit and the cursor', async () => {
    await mine.button('Set to false').click()
    await expect(theirs.editor).toContainText('autonomous: false')
    await expect
      .poll(() => box.read(planPath))
      .toBe(original.replace('autonomous: true', 'autonomous: false'))
    await expect(mine.statusBar).not.toContainText('blocker')
    await theirs.steps.last().getByRole('heading').click()
    await mine.editor.getByText('Pay with a test card').click()
    await expect(page.locator('.cm-ySelectionCaret')).toContainText('Test Owner')
  })

  await test.step('a requirement is read at its line, without leaving the plan', async () => {
    await mine.press('Mod+Home')
    await mine.editor
      .locator('.cm-line', { hasText: /^requirements:/ })
      .click({ position: { x: 220, y: 10 }, modifiers: ['ControlOrMeta'] })
    const pane = window.getByRole('region', { name: 'Code', exact: true })
    await expect(pane.locator('.cm-line.cm-marked')).toContainText('PAY-03')
    await expect(pane.getByRole('textbox')).toBeFocused()
    await mine.press('Escape')
    await expect(pane).toBeHidden()
  })

  await test.step('comment on a step', async () => {
    await window.getByRole('tab', { name: 'Steps' }).click()
    await mine.steps.first().getByRole('heading').click()
    await mine.button('Comment').click()
    await mine.field('Comment').fill('Send an idempotency key, <b>always</b>.')
    await mine.button('Save').click()
    await expect(theirs.steps.first()).toContainText('Send an idempotency key, <b>always</b>.')
  })

  await test.step('approve', async () => {
    await mine.button('Finish review').click()
    await window.getByRole('radio', { name: /^Approve/ }).check()
    await expect(mine.dialog.getByRole('region')).toContainText(/Send an idempotency key[^]*APPROVE/)
    await mine.button('Approve').click()
    for (const { header } of [mine, theirs]) await expect(header).toContainText('Approved')
    expect((await box.run(['verify', planPath])).code).toBe(0)
  })

  await test.step('export the approved bytes, from the app and from the browser', async () => {
    const folder = join(box.folder, 'exported')
    const filePath = join(folder, 'approved.md')
    mkdirSync(folder)
    await app.evaluate(async ({ dialog }, chosen) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: chosen })
    }, filePath)
    await mine.button('Export').click()
    await mine.button('Export…').click()
    await expect(window.getByText(`Exported to ${filePath}`)).toBeVisible()
    expect(readFileSync(filePath, 'utf8')).toBe(box.read(planPath))
    expect(readdirSync(folder)).toHaveLength(2)

    await theirs.button('Export').click()
    const download = page.waitForEvent('download', (file) => file.suggestedFilename() === '04-02-PLAN.md')
    await theirs.button('Download').click()
    expect(readFileSync(await (await download).path(), 'utf8')).toBe(box.read(planPath))

    await theirs.button('Export').click()
    await page.getByRole('radio', { name: /^HTML/ }).check()
    await page.getByRole('checkbox', { name: /The whole phase/ }).check()
    await expect(theirs.dialog).toContainText('Not approved as they stand: 04-01, 04-03.')
    const phase = page.waitForEvent('download', (file) => file.suggestedFilename() === '04-checkout.html')
    await theirs.button('Download as a draft').click()
    const html = readFileSync(await (await phase).path(), 'utf8')
    expect(html.match(/(?<=class="status[^>]*>)\w+/g)).toEqual(['Draft', 'Approved', 'Draft'])
  })

  await test.step('a later change voids the approval, and shows its diff', async () => {
    box.write(planPath, box.read(planPath).replace('three times', 'thirty times'))
    await expect(mine.header).toContainText('Changed since approval')
    await mine.button('Show what changed').click()
    await expect(mine.panel.locator('del')).toHaveText('three')
    await expect(mine.panel.locator('ins')).toHaveText('thirty')
  })
})
