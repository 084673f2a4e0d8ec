import { expect, test } from 'vitest'
import { stateOf } from './state'

const plan = (body) => `<tasks>\n<task type="auto">\n  <name>A</name>\n${body}\n</task>\n</tasks>\n`
const action = (lines) => plan(`  <action>\n${lines}\n  </action>`)

/** The text, with ‸ at the caret, after a key. `key` gives the transaction that CodeMirror would make for it. */
function after(marked, key, mode = 'edit') {
  const head = marked.indexOf('‸')
  const start = stateOf(marked.replace('‸', ''), { mode }).update({ selection: { anchor: head } }).state
  const { doc, selection } = start.update(key(head, start.doc.lineAt(head))).state
  return `${doc.sliceString(0, selection.main.head)}‸${doc.sliceString(selection.main.head)}`
}

const moveTo = (anchor) => ({ selection: { anchor }, userEvent: 'select' })
const keys = {
  End: (_, line) => moveTo(line.to),
  Right: (head) => moveTo(head + 1),
  Left: (_, line) => moveTo(line.from),
  Delete: (head) => ({ changes: { from: head, to: head + 1 }, userEvent: 'delete.forward' }),
  Backspace: (head, { from, text }) => ({
    changes: { from: text.slice(0, head - from).trim() ? head - 1 : from, to: head },
    userEvent: 'delete.backward',
  }),
}

test.each([
  ['End', plan('  <done>It‸ works</done>'), plan('  <done>It works‸</done>')],
  ['End', plan('  <done>It works‸</done>'), plan('  <done>It works</done>‸')],
  ['Delete', plan('  <done>It works‸</done>'), plan('  <done>It works‸</done>')],
  ['Backspace', plan('  <done>‸It works</done>'), plan('  <done>‸It works</done>')],
  ['Backspace', plan('  <done>I‸t works</done>'), plan('  <done>‸t works</done>')],
  ['Right', action('    One‸\n    Two'), action('    One\n    ‸Two')],
  ['Left', action('    One\n    ‸Two'), action('    One‸\n    Two')],
  ['Delete', action('    One‸\n    Two'), action('    One‸Two')],
  ['Backspace', action('    One\n    ‸Two'), action('    One‸Two')],
])('%s at hidden text in Edit mode does what it seems to do (%#)', (key, marked, expected) => {
  expect(after(marked, keys[key])).toBe(expected)
})

test('in Source mode a key takes what is beside the caret', () => {
  expect(after(plan('  <done>It‸</done>'), keys.Delete, 'source')).toBe(plan('  <done>It‸/done>'))
})

test.each([
  ['edit', '**bold x** more'],
  ['source', '**bold x more'],
])('typing over half of a pair in %s mode leaves %j', (mode, expected) => {
  const start = stateOf('**bold words** and more', { mode }).update({
    selection: { anchor: 7, head: 18 },
  }).state
  const { newDoc } = start.update(start.replaceSelection('x'), { userEvent: 'input.type' })
  expect(newDoc.toString()).toBe(expected)
})

test('a bar that is typed over two cells splits neither', () => {
  const head = '| a | b |\n|---|---|\n'
  const start = stateOf(`${head}| one | two |\n`).update({
    selection: { anchor: head.length + 3, head: head.length + 9 },
  }).state
  const { newDoc } = start.update(start.replaceSelection('|'), { userEvent: 'input.type' })
  expect(newDoc.toString()).toBe(`${head}| o\\| | wo |\n`)
})
