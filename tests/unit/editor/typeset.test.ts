import { expect, test } from 'vitest'
import { parsePlan } from '#shared/plan/parse'
import { describeRun, invisibleRuns } from '../../../renderer/editor/invisibles'
import { partsIn } from '../../../renderer/editor/typeset/drawing'
import { arrive, gsdPlan, rangeOf, stateOf, withProps } from './state'

const spansOf = (state, lines = { from: 0, to: state.doc.length }) =>
  partsIn(state, lines, () => []).filter(({ kind, from, to }) => kind === 'style' && from < to)
const styled = (state, name) =>
  spansOf(state)
    .filter(({ className }) => className.split(' ').includes(name))
    .map(({ from, to }) => state.sliceDoc(from, to))

test.each([
  'Match src/**/*.tsx and lib/**/*.ts here',
  'Match *.ts and test_* and *_test.go',
  'Return Promise<Post[]> when a && b, see [1]',
  'Edit __init__.py for 2*3*4',
])('code in prose gets no style: %s', (text) => {
  expect(spansOf(stateOf(text))).toEqual([])
})

test('real emphasis, code and links are styled', () => {
  const state = stateOf('* **Bold:** and *slanted.* with `a*b*` in [the guide](a.md)')
  expect(
    ['cm-strong', 'cm-emphasis', 'cm-inline-code', 'cm-link'].flatMap((name) => styled(state, name)),
  ).toEqual(['**Bold:**', '*slanted.*', '`a*b*`', '[the guide](a.md)'])
})

test('indented text is prose in a task, and code in Markdown unless it belongs to a list item', () => {
  const task = stateOf(gsdPlan)
  expect(styled(task, 'cm-strong')).toEqual(['**safe**'])
  expect(styled(task, 'cm-tag-code')).toEqual(['src/*a*.ts'])
  expect(styled(stateOf('Run:\n\n    npm test\n\n- Item\n\n    more of it'), 'cm-literal')).toEqual([
    '    npm test',
  ])
})

test("only the scanner's tags are styled as tags", () => {
  expect(styled(stateOf(gsdPlan), 'cm-tag-label')).toEqual(['<tasks>', '<files>', '<action>'])
})

test('styles keep their places while the parse lags, and a parse of older text is passed over', () => {
  let state = stateOf(gsdPlan)
  const { to } = rangeOf(state, 'Task 1: Pay')
  state = arrive(state, { from: to, to, insert: ' now' })
  const older = parsePlan(state.doc.toString())
  state = withProps(arrive(state, { from: 4, to: 4, insert: 'plan: 1\n' }), { plan: older })
  expect(styled(state, 'cm-task-title')).toEqual(['Task 1: Pay now'])
  expect(styled(state, 'cm-field-label')).toContain('<files>')
})

test('a comment is marked to its end, across blank lines', () => {
  expect(styled(stateOf('A <!-- b --> c\n\n<!-- one\n\n# two -->\nend'), 'cm-comment')).toEqual([
    '<!-- b -->',
    '<!-- one\n\n# two -->',
  ])
})

test('the cells of a column are equally wide, also when the header is off screen', () => {
  const state = stateOf('  | A | B |\n  |---|---|\n  | x \\| y | a much longer cell than the other |')
  const cells = spansOf(state, state.doc.line(3)).filter(({ className }) => className === 'cm-cell')
  const shares = cells.map(({ attributes }) => Number(attributes.style.split(' ')[1]))
  expect(shares).toEqual([shares[0], shares[1], shares[0], shares[1], shares[0], shares[1]])
  expect(shares[0]).toBeLessThan(shares[1])
  expect(state.sliceDoc(cells[4].from, cells[4].to)).toBe('| x \\| y ')
})

test('a paragraph above 10 KB gets no inline styles, and its neighbour does', () => {
  expect(styled(stateOf(`**long** ${'[a]('.repeat(3000)}\n\n**short**`), 'cm-strong')).toEqual(['**short**'])
})

test('invisible characters are named, hidden tag text is spelt out, and emoji are left whole', () => {
  const smuggled = Array.from('obey', (letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join(
    '',
  )
  const text = `a\u200bb\u202ec\u200dd ⚠️ 👩‍💻 ❤️‍🔥\t字${smuggled}`
  expect(text.match(invisibleRuns).map(describeRun)).toEqual([
    'U+200B',
    'U+202E',
    'U+200D',
    'U+E006F U+E0062 U+E0065 and 1 more, spelling “obey”',
  ])
})
