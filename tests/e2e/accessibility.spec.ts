import { auditOf } from '../support/axe'
import { expect, launchApp, test } from '../support/e2e'
import { partsOf, switchTo } from '../support/window'

const plan = (id) => `.planning/phases/04-checkout/${id}-PLAN.md`

// window.spec.ts audits the tabs, the verdict, the export, the keys and the project menu.
test('axe finds nothing in the tools, the board or a guest’s pages, in either theme', async ({
  box,
  page,
}) => {
  const { window } = await launchApp(box, box.project)
  const { button, dialog, press, statusBar, steps, type } = partsOf(window)
  const audit = auditOf(window)
  async function auditDialog(view, shown = dialog) {
    await expect(shown).toBeVisible()
    await audit(view, '[role=dialog]')
    await press('Escape')
    await expect(dialog).toBeHidden()
  }
  async function typeInPicker(key, words) {
    await press(key)
    await expect(window.getByRole('dialog').getByRole('textbox')).toBeFocused()
    await type(words)
  }

  await expect(window.getByText('No plans in bookshop')).toBeVisible()
  await audit('an empty project', 'body')
  box.copyExample()
  box.write(plan('04-03'), box.read(plan('04-03')).replace('src/mail/send.ts', 'src/checkout/submit.ts'))
  box.write('.planning/ROADMAP.md', box.read('.planning/ROADMAP.md').replace('MAIL-01', 'MAIL-01, HIST-01'))

  await window.getByRole('listitem', { name: /^Phase board/ }).click()
  await expect(window.getByRole('row', { name: /HIST-01/ })).toContainText('No plan')
  await expect(window.getByRole('alert')).toContainText('File clash')
  await audit('the board', 'body')
  await press('Mod+n')
  await auditDialog('a new plan')
  await typeInPicker('Mod+k', 'o')
  await auditDialog('the palette')
  await typeInPicker('Mod+Shift+f', 'order')
  await auditDialog('search', window.getByRole('option').first())
  await typeInPicker('Mod+k', 'join')
  await press('Enter')
  await auditDialog('joining', window.getByRole('dialog', { name: /^Join/ }))
  await press('Mod+,')
  await expect(window.getByRole('switch')).toBeVisible()
  await audit('settings', '[role=dialog]')
  await window.getByRole('radio', { name: 'Agents' }).check()
  await button('Set up…').first().click()
  await auditDialog('an agent’s set-up', window.getByRole('region', { name: 'The change' }))

  await button('04-02 Checkout form').last().click()
  await expect(statusBar).toContainText('blocker')
  await switchTo(window, 'Edit')
  await steps.first().getByRole('heading').click()
  await press('e')
  await auditDialog('a step’s fields')
  await press('Mod+3')
  await button('Waive…').first().click()
  await auditDialog('a waiver')
  await button('Invite').click()
  await button('Create link').click()
  const link = await window.getByLabel('Invite link').inputValue()
  await expect(button('Revoke')).toBeInViewport({ ratio: 1 })
  await auditDialog('an invite')

  const guest = partsOf(page)
  await page.goto(link)
  await guest.field('Your name').fill('Ana')
  await auditOf(page)('the join page', 'body')
  await guest.press('Enter')
  await expect(guest.editor).toContainText('Checkout form')
  await guest.button('Approve or object').click()
  await expect(guest.dialog).toBeVisible()
  await auditOf(page)('a guest’s stance', '[role=dialog]')
  await guest.press('Escape')
  await expect(guest.dialog).toBeHidden()
  await auditOf(page)('a guest’s window', 'body')
})
