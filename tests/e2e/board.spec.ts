import { expect, launchApp, test } from '../support/e2e'
import { partsOf } from '../support/window'

const plan = (id) => `.planning/phases/04-checkout/${id}-PLAN.md`

test('the board, the palette and the search follow the files, and lead to their lines', async ({ box }) => {
  box.copyExample()
  const { window } = await launchApp(box, box.project)
  const { button, press, title, statusBar, type } = partsOf(window)
  const edit = (name, before, after) => box.write(name, box.read(name).replace(before, after))
  const column = (name) => window.getByRole('group', { name }).getByRole('article')
  const section = (name) => window.getByRole('region', { name })
  async function expectLine(name, id, words) {
    const line =
      box
        .read(plan(id))
        .split('\n')
        .findIndex((text) => text.includes(words)) + 1
    await expect(title).toHaveText(name)
    await expect(statusBar.getByText(`Line ${line}`, { exact: true })).toBeVisible()
  }

  await test.step('plans stand in the wave that they would really run in', async () => {
    await window.getByRole('listitem', { name: /^Phase board/ }).click()
    await expect(title).toHaveText('Phase 4 · checkout')
    await expect(column('Wave 1')).toHaveText([/Order API/])
    await expect(column('Wave 2')).toHaveText([/Checkout form.*1 blocker/, /Receipt e-mail.*Says wave 1/])
    await expect(window.locator('.graph g > path')).toHaveCount(2)
    await button('Says wave 1').click()
    await expectLine('04-03 Receipt e-mail', '04-03', 'wave:')
  })

  await test.step('a gap, a file and a cycle show as the files change', async () => {
    await press('Alt+b')
    await expect(button('PAY-02 in 04-01')).toBeVisible()
    edit('.planning/ROADMAP.md', 'PAY-03, MAIL-01', 'PAY-03, MAIL-01, HIST-01')
    await expect(window.getByRole('row', { name: /HIST-01/ })).toContainText('No plan')
    edit(plan('04-03'), '  - src/mail/send.ts\n', '  - src/mail/send.ts\n  - docs/mail.md\n')
    await expect(section('Files')).toContainText('docs/mail.md')
    edit(plan('04-01'), 'depends_on: []', 'depends_on: ["04-03"]')
    await expect(window.getByRole('alert')).toContainText('04-01 and 04-03 can never start')
    await expect(column('Cannot run')).toHaveText([/Order API.*blocker.*Cycle/, /Checkout/, /Receipt.*Cycle/])
    await button('docs/mail.md in 04-03').click()
    await expectLine('04-03 Receipt e-mail', '04-03', 'docs/mail.md')
  })

  await test.step('search, with Enter pressed ahead of the answer', async () => {
    await press('Mod+Shift+f')
    await expect(window.getByRole('dialog').getByRole('textbox')).toBeFocused()
    await type('RETRY THREE')
    await press('Enter')
    await expectLine('04-02 Checkout form', '04-02', 'retry three')
  })

  await test.step('the palette runs actions, and opens plans', async () => {
    async function choose(words) {
      await press('Mod+k')
      await expect(window.getByRole('dialog').getByRole('textbox')).toBeFocused()
      await type(words)
      await press('Enter')
    }
    await choose('show checks')
    await expect(window.getByRole('tab', { name: 'Checks' })).toHaveAttribute('aria-selected', 'true')
    await choose('sqlite')
    await expect(title).toContainText('SQLite')
    await choose('export')
    await expect(window.getByRole('dialog', { name: 'Export' })).toBeVisible()
  })
})

test('the board of a partly executed phase leaves the executed plans folded', async ({ box, page }) => {
  box.copyExample()
  box.write(plan('04-01').replace('PLAN', 'SUMMARY'), '# Done\n')
  await page.goto((await box.serve(plan('04-02'))).url)
  await page.getByRole('listitem', { name: /^Phase board/ }).click()
  await expect(partsOf(page).title).toHaveText('Phase 4 · checkout')
  await expect(page.getByRole('button', { name: /^Executed and archived/ })).toHaveAttribute(
    'aria-expanded',
    'false',
  )
})
