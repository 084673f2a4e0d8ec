import { expect, launchApp, test } from '../support/e2e'
import { partsOf } from '../support/window'

const phase = '.planning/phases/01-accounts'

const filledIn = (template, file) =>
  template
    .replace('files_modified: []', `files_modified: [${file}]`)
    .replace('requirements: []', 'requirements: [ACC-01]')
    .replace('<files>', `<files>${file}`)
    .replace('<action></', `<action>Export signUp(email) from ${file}, refusing a taken address with 409.</`)
    .replace('<behavior>', '<behavior>A taken address gives 409.')
    .replace('<verify>', '<verify><automated>npx vitest run src/accounts</automated>')
    .replace('<done>', '<done>A taken address is refused with 409.')

test('a three-plan phase is written from templates, and its wave clash is fixed from the board', async ({
  box,
}) => {
  box.write('.planning/ROADMAP.md', '# Roadmap\n\n### Phase 1: Accounts\n\n**Requirements**: ACC-01\n')
  const { window } = await launchApp(box, box.project)
  const { button, field, press, title, editor, type } = partsOf(window)
  const check = async () => JSON.parse((await box.run(['check', '--format', 'json'])).stdout).plans
  const blockers = async () =>
    (await check()).flatMap(({ diagnostics }) =>
      diagnostics.flatMap(({ severity, rule }) => (severity === 'blocker' ? rule : [])),
    )

  async function write(id, name, change) {
    await field('Title').fill(name)
    await press('Enter')
    await expect(title).toHaveText(`${id} ${name}`)
    await expect(editor).toBeFocused()
    const text = change(box.read(`${phase}/${id}-PLAN.md`))
    await press('Mod+a')
    await type(text)
    await expect.poll(() => box.read(`${phase}/${id}-PLAN.md`)).toBe(text)
  }

  await window.getByRole('main').getByRole('button', { name: 'New plan…' }).click()
  await window.getByRole('radio', { name: /^GSD execute/ }).check()
  await field('The phase’s name or number').fill('Accounts')
  await write('01-01', 'Store accounts', (text) => filledIn(text, 'src/accounts/store.ts'))

  await press('Mod+n')
  await window.getByRole('radio', { name: /^GSD TDD/ }).check()
  await write('01-02', 'Sign up', (text) => filledIn(text, 'src/accounts/routes.ts'))
  expect(box.read(`${phase}/01-02-PLAN.md`)).toContain('type: tdd\nwave: 2\ndepends_on: ["01-01"]')

  await press('Mod+n')
  await write('01-03', 'Sign in', (text) =>
    filledIn(text, 'src/accounts/routes.ts').replace('wave: 3', 'wave: 2').replace('"01-02"', '"01-01"'),
  )
  expect(await blockers()).toEqual(['wave-file-clash', 'wave-file-clash'])

  const third = () => box.read(`${phase}/01-03-PLAN.md`)
  const clashing = third()
  const ordered = clashing.replace('wave: 2', 'wave: 3').replace('"01-01"', '"01-01", "01-02"')
  const clash = window.getByRole('alert').filter({ hasText: '01-02 and 01-03 write src/accounts/routes.ts' })
  await press('Alt+b')
  await clash.getByRole('button').click()
  await expect(window.getByRole('group', { name: 'Wave 3' })).toContainText('Sign in')
  await expect(clash).toBeHidden()
  await expect.poll(third).toBe(ordered)
  expect(await blockers()).toEqual([])

  await test.step('the fix is one change, undone on the board or in the editor', async () => {
    await button('Undo').click()
    await expect.poll(third).toBe(clashing)
    await clash.getByRole('button').click()
    await button('Show the plan').click()
    await expect.poll(third).toBe(ordered)
    await editor.locator('.cm-section-line').first().click()
    await press('Mod+z')
    await expect.poll(third).toBe(clashing)
  })

  await test.step('a refused title says why, and a prose plan needs no phase', async () => {
    await press('Mod+n')
    await window.getByRole('radio', { name: /^Prose/ }).check()
    await field('Title').fill('x'.repeat(201))
    await press('Enter')
    await expect(window.getByRole('alert')).toContainText('longer than the limit of 200')
    await field('Title').fill('Rate limits')
    await press('Enter')
    await expect(title).toHaveText('Rate limits')
    expect(box.read('docs/plans/rate-limits.md')).toContain('# Rate limits')
  })
})
