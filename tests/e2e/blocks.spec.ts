import { auditOf } from '../support/axe'
import { expect, launchApp, test } from '../support/e2e'
import { partsOf, switchTo } from '../support/window'

const name = '.planning/phases/04-checkout/04-02-PLAN.md'
const chart = '```mermaid\nflowchart LR\n  A[Cart] --> B[Order]\n```\n'

test('a GSD plan reads as a document, with folds, a diagram and an outline', async ({ box }) => {
  box.copyExample()
  const text = box
    .read(name)
    .replace('autonomous: true', 'autonomous: false')
    .replace('checkout.test.tsx]', 'checkout.test.tsx, src/cart/store.ts]')
    .replace('</objective>', `\n${chart}</objective>`)
    .concat('\nLook again.\n'.repeat(50))
  box.write(name, text)
  const { window } = await launchApp(box, box.path(name))
  const { editor, dialog, button, press, type, field, statusBar, title } = partsOf(window)
  const line = (words) => editor.locator('.cm-line', { hasText: words })
  const summary = editor.getByRole('group', { name: 'Frontmatter' })
  const audit = auditOf(window)

  await test.step('the frontmatter is a summary, which a key or a search hit unfolds', async () => {
    await expect(summary).toContainText('Wave 2after 04-01covers PAY-01, PAY-03')
    await expect(summary).toContainText('A customer can pay for the cart on one page')
    await expect(editor.getByRole('img', { name: 'A flowchart diagram' })).toBeVisible()
    await audit('A GSD plan', '.editor-pane')
    await expect(line('wave: 2')).toHaveCount(0)
    await button('All 22 lines').press('Enter')
    await expect(line('wave: 2')).toBeVisible()
    await press('Enter')
    await expect(line('wave: 2')).toHaveCount(0)

    await line('A customer can pay for the cart in one step').click()
    await press('Mod+f')
    await field('Find').fill('key_links')
    await expect(line('key_links')).toBeVisible()
    await field('Find').press('Escape')
    await button('All 22 lines').click()
  })

  await test.step('a diagram opens large, moves, and takes a comment', async () => {
    await button('Open large').click()
    const picture = dialog.getByRole('img')
    await expect(dialog.getByLabel('Zoom', { exact: true })).toHaveText('200%')
    await press('+')
    await expect(dialog.getByLabel('Zoom', { exact: true })).toHaveText('250%')
    const { x, y } = await picture.boundingBox()
    await press('ArrowRight')
    await picture.hover()
    await window.mouse.down()
    const middle = await picture.evaluate((image) => image.getBoundingClientRect().toJSON())
    await window.mouse.move(middle.x + middle.width / 2, middle.y + middle.height / 2 + 40)
    await window.mouse.up()
    await expect
      .poll(() => picture.boundingBox())
      .toMatchObject({ x: expect.closeTo(x - 80, -1), y: expect.closeTo(y + 40, -1) })

    await dialog.getByRole('button', { name: 'Comment' }).click()
    await expect(field('Comment')).toBeFocused()
    await type('Show the refund too.')
    await press('Mod+Enter')
    await expect(line('A[Cart] --> B[Order]').locator('.cm-thread')).toBeVisible()
  })

  await test.step('the outline leads to a task by keyboard, and follows the scroll', async () => {
    const outline = window.getByRole('navigation', { name: 'Outline' })
    await press('Alt+g')
    await expect(outline.locator('[aria-current=true]')).toBeFocused()
    await press('Home', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowDown')
    await expect(button('2. Build the form')).toBeFocused()
    await press('Enter')
    await expect(statusBar).toContainText(
      `Line ${text.slice(0, text.indexOf('<name>Task 2')).split('\n').length - 1}`,
    )
    await button('Headings and tasks').hover({ force: true })
    await expect(outline.locator('[aria-current=true]')).toHaveText('2. Build the form')
    await audit('The outline', '.plan-outline')
  })

  await test.step('Edit mode shows the tags around the caret, and no line moves', async () => {
    await switchTo(window, 'Edit')
    const done = line('Paying shows the order number')
    await line('Task 2: Build the form').click()
    await expect(line('Task 2: Build the form')).toContainText('<name>')
    await expect(done).not.toContainText('<')
    const place = () =>
      Promise.all([done, line('Task 3: Pay with a test card')].map((each) => each.boundingBox()))
    const before = await place()
    await done.click()
    await expect(done).toHaveText(/^<done>.*<\/done>$/)
    expect(await place()).toEqual(before)
  })

  await test.step('a click on the summary loses no key', async () => {
    await window.locator('.cm-scroller').evaluate((scroller) => scroller.scrollTo(0, 0))
    await summary.locator('.cm-summary-facts .cm-summary-item').first().click()
    await type('§')
    await expect(line('§')).toContainText('<done>')
    await expect.poll(() => box.read(name)).toContain('§')
    await press('Backspace')
    await expect.poll(() => box.read(name)).toBe(text)
  })

  await test.step('an id leads to its definition', async () => {
    await switchTo(window, 'Review')
    await editor.press('ControlOrMeta+Home')
    await summary.getByRole('button', { name: '04-01' }).click()
    await expect(title).toHaveText('04-01 Order API')
    expect(box.read(name)).toBe(text)
  })
})
