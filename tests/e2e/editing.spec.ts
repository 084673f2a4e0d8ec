import { execFileSync } from 'node:child_process'
import { chmodSync } from 'node:fs'
import { expect, launchApp, test } from '../support/e2e'
import { partsOf, switchTo } from '../support/window'

const name = 'docs/plans/cache.md'
const plan = `# Trim the cache

## Steps

- [ ] Measure how often entries are read
- [ ] Evict the entries that are read least
- [ ] Announce the feature

## Notes

- It runs at night.
- It needs no restart.
`

const gsdPlan = (number) => `---
phase: 01-accounts
plan: 0${number}
type: execute
wave: 1
depends_on: []
files_modified: [src/accounts.ts]
autonomous: false
requirements: [ACC-01]
---

<objective>Accounts, part ${number}</objective>

<tasks>
<task type="auto">
  <name>Task 1: Store accounts</name>
  <files>src/accounts.ts</files>
  <action>Export signUp(email) from src/accounts.ts, refusing a taken address with 409.</action>
  <verify><automated>npx vitest run src/accounts</automated></verify>
  <done>A taken address is refused with 409.</done>
</task>
</tasks>
`

test('undo takes back a whole edit or says that it cannot, whatever git has done', async ({ box }) => {
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.email=test@example.com', ...args], { cwd: box.project, env: box.env })
  const other = 'docs/plans/accounts.md'
  const twice = '---\nowner: Ann\nowner: Bob\nnote: see: this\n---\n# Accounts\n'
  box.write(name, plan)
  box.write(other, twice)
  git('init', '-q')
  git('add', '.')
  git('commit', '-qm', 'Plans')
  const { window } = await launchApp(box, box.path(name))
  const { editor, steps, press, type, title, field, panel } = partsOf(window)
  const saved = (file = name) => expect.poll(() => box.read(file))
  const refusal = window.getByText('Nothing was undone')
  async function typeAfter(words, text) {
    await editor.getByText(words).click()
    await press('End')
    await type(text)
  }
  async function find(words, heading) {
    await press('Mod+p')
    await field('Find a plan').fill(words)
    await press('Enter')
    await expect(title).toHaveText(heading)
  }

  await test.step('a deleted step that git has restored does not come back twice', async () => {
    await switchTo(window, 'Edit')
    await press('Mod+1', 'Home', 'j', 'd')
    await saved().not.toContain('Evict')
    git('checkout', '.')
    await expect(steps).toHaveCount(3)
    await press('Mod+1', 'Mod+z')
    await expect(refusal).toBeVisible()
    await expect(steps).toHaveCount(3)
  })

  await test.step('a new line that git has removed does not join two others', async () => {
    await typeAfter('It runs at night.', '\n- It logs.')
    await saved().toContain('It logs')
    git('checkout', '.')
    await expect(editor).not.toContainText('It logs')
    await editor.getByText('It runs at night.').click()
    await press('Mod+z', 'Mod+s')
    await expect(refusal).toBeVisible()
    expect(box.read(name)).toBe(plan)
  })

  await test.step('an edit outlasts a stash, and a visit to another plan', async () => {
    await typeAfter('It needs no restart.', ' Ever.')
    await saved().toContain('Ever.')
    git('stash', '-q')
    await expect(editor).not.toContainText('Ever.')
    git('stash', 'pop', '-q')
    await expect(editor).toContainText('Ever.')
    // The window closes a plan's rooms soon after it is left.
    const left = window.evaluate(
      () =>
        new Promise<void>((resolve) => {
          const close = Reflect.get(WebSocket.prototype, 'close')
          WebSocket.prototype.close = function (...args) {
            resolve()
            close.apply(this, args)
          }
        }),
    )
    await find('accounts.md', 'Accounts')
    await left
  })

  await test.step('a quick fix is undone from the list of findings', async () => {
    await press('Mod+3')
    await panel.getByRole('button', { name: /^1 more like this/ }).click()
    await panel.getByRole('button', { name: /^Quote/ }).click()
    await saved(other).not.toBe(twice)
    await expect(window.getByText('That changed the plan.')).toBeVisible()
    await switchTo(window, 'Edit')
    await press('Mod+z')
    await saved(other).toBe(twice)
    await find('cache.md', 'Trim the cache')
    await press('Mod+z')
    await saved().toBe(plan)
  })
})

test('keys typed at once after a shortcut reach its field, and the board says only what it did', async ({
  box,
}) => {
  const paths = [1, 2].map((number) => `.planning/phases/01-accounts/01-0${number}-PLAN.md`)
  for (const [index, path] of paths.entries()) box.write(path, gsdPlan(index + 1))
  const { app, window } = await launchApp(box, box.path(paths[0]))
  const { editor, dialog, press, field } = partsOf(window)

  await switchTo(window, 'Edit')

  /** Sends a shortcut and the keys after it with no pause, as a fast typist does on a busy machine. */
  async function burst(shortcut, keys) {
    await editor.getByText('Accounts, part 1').click()
    await app.evaluate(
      ({ BrowserWindow }, [[keyCode, ...modifiers], rest]) => {
        const { webContents } = BrowserWindow.getAllWindows()[0]
        const mod = process.platform === 'darwin' ? 'meta' : 'control'
        webContents.sendInputEvent({ type: 'keyDown', keyCode, modifiers: [mod, ...modifiers] })
        for (const key of rest)
          for (const type of ['keyDown', 'char', 'keyUp']) webContents.sendInputEvent({ type, keyCode: key })
      },
      [shortcut, keys],
    )
  }
  const letters = (text) => text.split('')

  for (const [shortcut, keys, target] of [
    [['k'], [...letters('cartx'), 'Backspace'], window.getByRole('textbox', { name: 'Run a command' })],
    [['f', 'shift'], letters('cart'), window.getByRole('textbox', { name: /^Search/ })],
    [['k'], [...letters('new'), 'Enter', ...letters('cart')], field('Title')],
    [['f'], letters('cart'), field('Find')],
    [['m', 'alt'], letters('cart'), field('Comment')],
  ]) {
    await burst(shortcut, keys)
    await expect(target).toHaveValue('cart')
    await press('Escape')
    await expect(editor).toBeFocused()
  }
  await burst([','], [...letters('cart'), 'Escape'])
  await expect(editor).toBeFocused()
  await expect(dialog).toBeHidden()
  await expect(editor).not.toContainText('cart')
  await press('Mod+s')
  expect(box.read(paths[0])).toBe(gsdPlan(1))

  await test.step('a fix that cannot be saved is no fix', async () => {
    chmodSync(box.path(paths[1]), 0o444)
    await press('Alt+b')
    await window.getByRole('button', { name: 'Run one after the other' }).click()
    await expect(window.getByText('01-02 was not changed. Its file is read-only.')).toBeVisible()
    await expect(window.getByText('Changed 01-02')).toBeHidden()
    await expect(window.getByText('File clash.')).toBeVisible()
    chmodSync(box.path(paths[1]), 0o644)
    await window.getByRole('button', { name: 'Run one after the other' }).click()
    await expect(window.getByText('Changed 01-02')).toBeVisible()
    expect(box.read(paths[1])).toContain('wave: 2')
  })
})

test('the step list changes only what was asked, and a title keeps its digits in a folder’s name', async ({
  box,
}) => {
  const path = '.planning/phases/01-accounts/01-01-PLAN.md'
  const text = gsdPlan(1)
    .replace(
      /<action>.*<\/action>/,
      '<action>\n    Export this:\n    ```ts\n    signUp(email)\n    ```\n  </action>',
    )
    .replace('npx vitest run src/accounts', '\n```sh\nnpm test\n```\n')
  const tasks = (first, second) =>
    `## 1. Store\n- [ ] 1.1 Add a table\n\n## 2. Serve\n- [ ] 2.1 ${first}\n- [ ] 2.2 ${second}\n`
  box.write(path, text)
  const { window } = await launchApp(box, box.path(path))
  const { steps, press, field, title } = partsOf(window)

  await switchTo(window, 'Edit')
  await press('Mod+1', 'e')
  for (const [label, words] of [
    ['Action', 'Export'],
    ['Verify', 'npm test'],
  ])
    await field(label).fill((await field(label).inputValue()).replace(words, '$& all'))
  await press('Mod+Enter')
  await expect.poll(() => box.read(path)).toBe(text.replace(/Export|npm test/g, '$& all'))

  box.write(path, tasks('Add a route', 'Test it'))
  await expect(steps).toHaveCount(3)
  // It is another plan, and so it opens in Review.
  await switchTo(window, 'Edit')
  await press('Mod+1', 'End', 'Alt+ArrowUp')
  await expect.poll(() => box.read(path)).toBe(tasks('Test it', 'Add a route'))

  await window.getByRole('button', { name: /bookshop/ }).click()
  await window.getByRole('menuitem', { name: /^New plan/ }).click()
  await window.keyboard.type('3D viewer')
  await expect(field('Title')).toHaveValue('3D viewer')
  await window.getByRole('combobox', { name: 'Phase' }).selectOption('')
  await field('Title').press('Enter')
  await expect(title).toHaveText('02-01 3D viewer')
  expect(box.read('.planning/phases/02-3d-viewer/02-01-PLAN.md')).toContain('phase: 02-3d-viewer')

  await press('Mod+p')
  await field('Find a plan').fill('01-01-PLAN.md')
  await press('Enter')
  await expect(steps).toHaveText([/Add a table/, /Test it/, /Add a route/])
})
