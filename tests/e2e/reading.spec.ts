import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { wordsLost } from '../audit/drawn-oracle'
import { drawnIn } from '../audit/drawn-page'
import { hostileMarkdown } from '../audit/hostile-markdown'
import { auditOf } from '../support/axe'
import { expect, launchApp, test } from '../support/e2e'
import { partsOf } from '../support/window'

const picture =
  '<svg xmlns="http://www.w3.org/2000/svg" width="60" height="20"><rect width="60" height="20"/></svg>'

const planWith = (remote) => `# Shelf codes

> [!WARNING]
> The cost is $O(n \\log n)$, and between $5 and $10[^1].

![The flow](../flow.svg) ![Far away](${remote})

See [the risks](#risks), [the site](https://example.com/a) and [the second plan](other.md#later).

| Column | Note |
|:--|---|
| \`code\`   | **unique** per shop |
| rack | |

- [ ] Add the *shelf* table
  \`\`\`sql
  create table shelf (
    code text
  );
  \`\`\`
- למחוק את העמודה

## Risks

${'| Unbreakable '.repeat(12)}|
${'|-'.repeat(12)}|

~~~
short
~~~

[^1]: Measured on the small shop.
`

test('a plan reads as a document, and in Edit mode changes only where one types', async ({ box }) => {
  let requests = 0
  const server = createServer((_, response) => {
    requests++
    response.setHeader('Content-Type', 'image/svg+xml').end(picture)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  box.onClose(() => server.close().closeAllConnections())
  let text = planWith(`http://127.0.0.1:${(server.address() as AddressInfo).port}/far.svg`)
  box.write('docs/flow.svg', picture)
  box.write('docs/plans/other.md', `${hostileMarkdown(1)}\n## Later\n\n${hostileMarkdown(2)}`)
  const { app, window } = await launchApp(box, box.write('docs/plans/shelf.md', text))
  const errors: string[] = []
  window.on('pageerror', (error) => errors.push(error.message))
  const { editor, press, statusBar } = partsOf(window)
  const line = (words) => editor.locator('.cm-line', { hasText: words })
  const cell = (index) => editor.locator('.cm-cell').nth(index)

  await test.step('pictures, formulas, direction and code', async () => {
    await expect(editor.getByRole('img', { name: 'The flow' })).toHaveJSProperty('naturalWidth', 60)
    await expect(editor.locator('.katex')).toHaveCount(1)
    // A short line of code must not pass for the usual line, or the page would jump as it scrolls.
    expect(await editor.evaluate((text) => text.cmTile.root.view.defaultLineHeight)).toBe(24)
    await expect(line('למחוק')).toHaveCSS('direction', 'rtl')
    await auditOf(window)('a drawn plan', '.plan-editor')
    expect(requests).toBe(0)
    await editor.getByRole('button', { name: 'Show the other columns' }).press('Enter')
    await expect(editor.locator('.cm-table').last()).not.toHaveJSProperty('scrollLeft', 0)
    await editor.getByRole('button', { name: /^Load the image from 127/ }).click()
    await expect(editor.getByRole('img', { name: 'Far away' })).toHaveJSProperty('naturalWidth', 60)
    await editor.getByRole('button', { name: 'Copy the code' }).first().click()
    await expect
      .poll(() => app.evaluate(({ clipboard }) => clipboard.readText()))
      .toBe('create table shelf (\n  code text\n);')
  })

  await test.step('links, and a checkbox that Review mode leaves alone', async () => {
    await app.evaluate(
      ({ shell }) => void (shell.openExternal = async (url) => void (globalThis.opened = url)),
    )
    await editor.getByText('the site').click()
    await expect.poll(() => app.evaluate(() => globalThis.opened)).toBe('https://example.com/a')
    await editor.getByRole('img', { name: 'Not done' }).click()
    await editor.getByText('the risks').click()
    await expect(statusBar).toContainText('Line 23')
  })

  const becomes = async (old, words) => {
    text = text.replace(old, words)
    await expect.poll(() => box.read('docs/plans/shelf.md')).toBe(text)
  }
  const devtools = await window.context().newCDPSession(window)
  async function compose(words) {
    for (const spelling of ['t', 'た', 'たな'])
      await devtools.send('Input.imeSetComposition', {
        text: spelling,
        selectionStart: spelling.length,
        selectionEnd: spelling.length,
      })
    await devtools.send('Input.insertText', { text: words })
  }

  await test.step('markup shows around the caret, not in mid-click, and moves no line', async () => {
    await press('Alt+m')
    await expect(window.locator('.cm-mode-edit')).toBeVisible()
    await editor.getByText('shelf', { exact: true }).first().hover()
    const heights = () =>
      editor.locator('.cm-line').evaluateAll((lines) => lines.map((each) => each.offsetHeight))
    const before = await heights()
    await window.mouse.down()
    await expect(statusBar).toContainText('Line 15')
    await expect(line('Add the')).toHaveText('Add the shelf table')
    await window.mouse.up()
    await expect(line('Add the')).toHaveText('Add the *shelf* table')
    await press('Mod+Home')
    await expect(line('Shelf codes')).toHaveText('# Shelf codes')
    for (let count = 0; count < 24; count++) {
      await press('ArrowDown')
      expect(await heights()).toEqual(before)
    }
  })

  await test.step('a cell keeps its bars, and input methods work in it and beside hidden marks', async () => {
    await cell(2).click({ position: { x: 60, y: 15 } })
    await press('End', 'Home', 'Backspace')
    await compose('棚')
    await window.keyboard.type('|')
    await cell(3).click()
    await press('End', 'Delete')
    await compose('店')
    await press('Enter')
    await compose('空')
    await becomes(
      '| `code`   | **unique** per shop |\n| rack | |',
      '| 棚\\|`code`   | **unique** per shop店 |\n| rack | 空|',
    )
    await line('Add the').click()
    await press('End', ...Array(6).fill('ArrowLeft'))
    await compose('の')
    await press('ArrowLeft', 'ArrowLeft')
    await compose('棚')
    await editor.getByRole('img', { name: 'Not done' }).click()
    await becomes('[ ] Add the *shelf* table', '[x] Add the *shelf棚*の table')
  })

  await test.step('a list takes one marker a line, and Enter twice ends it', async () => {
    await press('Mod+End')
    await window.keyboard.type('\n1. One\n2. Two\n- [ ] Three\n[x] Four\n\nEnd')
    await becomes(/$/, '\n1. One\n2. Two\n- [ ] Three\n- [x] Four\n\nEnd')
  })

  await test.step('a link opens a sibling plan, whose hostile Markdown hides no word', async () => {
    await editor.getByText('the second plan').click({ modifiers: ['ControlOrMeta'] })
    await expect(editor).not.toContainText('Shelf codes')
    await expect(editor).toContainText('Later')
    const { text: hostile, drawn } = await drawnIn(window)
    expect(wordsLost(hostile, drawn)).toEqual([])
  })
  expect(errors).toEqual([])
})
