import { seeded } from './seeded'

const plain =
  'a Z 7 Space Enter Backspace Delete Escape Home End PageUp PageDown Insert F8 ArrowUp ArrowDown ArrowLeft ArrowRight'
const shifted =
  'Enter Backspace Delete Insert Home End ArrowUp ArrowDown ArrowLeft ArrowRight Alt+ArrowUp Alt+ArrowDown Alt+a'
const withControl =
  'a b c d h i t u v x y z Shift+z Shift+k Shift+v . / [ ] Space Backspace Delete Home End Alt+s Alt+d'
const keys = [
  ...plain.split(' '),
  ...shifted.split(' ').map((key) => `Shift+${key}`),
  ...withControl.split(' ').map((key) => `ControlOrMeta+${key}`),
  'Alt+ArrowUp',
  'Alt+ArrowDown',
]

/**
 * Does random things to the editor as a careless reader would, through the browser's real input. It presses no labelled
 * action that is meant to change the plan, such as a finding's fix, and does not switch the mode.
 */
export async function meddle(page, seed, actions) {
  const { below, pick, chance } = seeded(seed)
  const { keyboard, mouse } = page
  const devTools = await page.context().newCDPSession(page)
  const editor = page.getByRole('textbox', { name: 'Plan text' })
  // The cards that open under the pointer hold the labelled actions.
  await page.addStyleTag({
    content: '.cm-tooltip { pointer-events: none } .cm-tooltip * { pointer-events: none }',
  })

  /** Mostly on a drawn part, such as a word, a checkbox or a cell, and otherwise anywhere. */
  const point = () =>
    editor.evaluate(
      (content, [which, across, down]) => {
        const frame = content.closest('.cm-scroller').getBoundingClientRect()
        const parts = [...content.querySelectorAll('*')]
          .map((part) => part.getBoundingClientRect())
          .filter(
            ({ top, bottom, right, width }) =>
              top > frame.top && bottom < frame.bottom && right < frame.right && width > 0,
          )
        const box = (which % 5 && parts[which % parts.length]) || frame
        return { x: box.left + (box.width * across) / 100, y: box.top + (box.height * down) / 100 }
      },
      [below(10_000), 5 + below(90), 5 + below(90)],
    )
  async function drag(from, to) {
    await mouse.move(from.x, from.y)
    await mouse.down()
    await mouse.move(to.x, to.y, { steps: 2 })
    await mouse.up()
  }
  const press = () => keyboard.press(pick(keys))
  const moves = [
    press,
    press,
    press,
    press,
    async function click() {
      const { x, y } = await point()
      await mouse.click(x, y, { clickCount: 1 + below(3), button: chance(15) ? 'middle' : 'left' })
    },
    async function selectAndDragAgain() {
      const [from, to, away] = [await point(), await point(), await point()]
      await drag(from, to)
      if (chance(60)) await drag({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }, away)
    },
    async function drop() {
      const data = { items: [{ mimeType: 'text/plain', data: 'dropped' }], dragOperationsMask: 1 }
      const at = await point()
      for (const type of ['dragEnter', 'dragOver', 'drop'])
        await devTools.send('Input.dispatchDragEvent', { type, ...at, data })
    },
    async function compose() {
      await devTools.send('Input.imeSetComposition', { text: 'かん', selectionStart: 2, selectionEnd: 2 })
      await devTools.send('Input.insertText', { text: pick(['漢', '']) })
    },
    () => keyboard.insertText('😀\n- [x] |'),
    // As the native menu sends them.
    () =>
      devTools.send('Input.dispatchKeyEvent', {
        type: 'rawKeyDown',
        commands: [pick(['cut', 'copy', 'paste', 'undo', 'redo', 'delete', 'transpose', 'toggleBold'])],
      }),
  ]
  for (let done = 0; done < actions; done++) {
    // A comment may have taken the keyboard, or a picture may have opened large.
    if (await page.getByRole('dialog').count()) await keyboard.press('Escape')
    await editor.focus()
    await pick(moves)()
  }
  await devTools.detach()
}
