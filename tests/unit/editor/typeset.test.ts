import { expect, test } from 'vitest'
import { parsePlan } from '#shared/plan/parse'
import { applyChanges } from '#shared/plan/text'
import { describeRun, invisibleRuns } from '#shared/plan/characters'
import { isJoined } from '../../../renderer/editor/typeset/joined-lines'
import { arrive, gsdPlan, partsOf, rangeOf, stateOf, withProps } from './state'

const spansOf = (state) => partsOf(state).filter(({ kind, from, to }) => kind === 'style' && from < to)
const linesWith = (state, name) =>
  partsOf(state)
    .filter(({ kind, className }) => kind === 'line' && className.split(' ').includes(name))
    .map(({ from }) => state.doc.lineAt(from).text)
const drawn = (state) =>
  applyChanges(
    state.doc.toString(),
    partsOf(state)
      .filter(({ kind, from, to }) => (kind === 'markup' || kind === 'stand-in') && from < to)
      .map(({ from, to, widget }) => ({ from, to, insert: widget?.text ?? '' })),
  )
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
  ).toEqual(['**Bold:**', '*slanted.*', '`a*b*`', 'the guide'])
})

test('indented text is prose in a task, and code in Markdown unless it belongs to a list item', () => {
  const task = stateOf(gsdPlan)
  expect(styled(task, 'cm-strong')).toEqual(['**safe**'])
  expect(styled(task, 'cm-tag-code')).toEqual(['src/*a*.ts'])
  expect(linesWith(stateOf('Run:\n\n    npm test\n\n- Item\n\n    more of it'), 'cm-code')).toEqual([
    '    npm test',
  ])
})

test('indented code is one block, with its blank lines and dashes', () => {
  const state = stateOf('Run:\n\n    one\n\n    - two\n      three\n\nDone')
  expect(drawn(state)).toBe('Run:\n\none\n\n- two\n  three\n\nDone')
  expect(linesWith(state, 'cm-code')).toHaveLength(4)
})

test('a drawing in characters is fitted to the page, and other code wraps', () => {
  const fitted = (fence) => linesWith(stateOf(`\`\`\`${fence}\n\`\`\`\n`), 'cm-drawn')
  expect(['\n┌─┐', 'text\n+--+', 'sh\n# ──', '\nwords'].flatMap(fitted)).toEqual(['┌─┐', '+--+'])
})

test('inside a tag, several `#` lines in a row are a remark', () => {
  const state = stateOf(gsdPlan.replace('Make it', '# Uses:\n    # - one\n\n    # Title\n    Make it'))
  expect(linesWith(state, 'cm-heading')).toEqual(['    # Title'])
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

test.each([
  ['# Title ##', 'Title'],
  ['Title\n===', 'Title\n'],
  ['**重要：**先备份, __two words__ and ~~old~~', '重要：先备份, two words and old'],
  ['- [x] done\n2. two\n+ added', 'done\n2. two\n+ added'],
  ['> [!WARNING]\n> Locks **the\n> table**\n\n>= 5', 'Warning\nLocks the\ntable\n\n>= 5'],
  ['[a](b.md "why") ![alt](c.png) <https://d.example>', 'a b.md "why" alt c.png https://d.example'],
  ['handlers[name](event) and rows[0][1]', 'handlers[name](event) and rows[0][1]'],
  ['Slow[^1], not [^abc]\n\n[^1]: Measured', 'Slow[1], not [^abc]\n\n[1]: Measured'],
  ['\\*stars\\*, C:\\Users\\_old, \\d+\\*, a\\|b', '*stars*, C:\\Users\\_old, \\d+\\*, a\\|b'],
  ['&lt;&#65;&#8203;&constructor;', '<A&#8203;&constructor;'],
  ['<b>a</b> <b hidden>b</b> a <br> tag <i>', 'a <b hidden>b</b> a <br> tag <i>'],
  ['<details>\n<summary>Why</summary>\n</details>', '\nWhy\n'],
  ['```ts title="a"\n**code**\n```', 'ts title="a"\n**code**\n'],
  ['<!-- one\n\n# **two** -->\nA <!-- b -->', 'one\n\n# **two** \nA <!-- b -->'],
  ['|a|b|\n|-|-|\n|`x|y`|z\\|w|\n|1|2|3|', 'ab\n\nx|yz|w\n12|3'],
])('%j is drawn as %j', (text, expected) => {
  expect(drawn(stateOf(text))).toBe(expected)
})

test.each([
  ['$O(n \\log n)$ and $x$, $$a_1^2$$', ['O(n \\log n)', 'x', 'a_1^2']],
  ['$$\n\\frac{a}{b}\n$$', ['\n\\frac{a}{b}\n']],
  ['Between $5 and $10, or $5-$10, or 5$ and 10$', []],
  ['$HOME/$USER, $A:${B}, $(pwd)/$(date), "$a"-"$", echo $$ and $$', []],
  ['$a\\phantom{b}$ $a % b$ $\\color{white}a$ $a\\!b$ $\\rlap{a}b$\n\n$$a \\\\[-1em] b$$', []],
])('%j holds the formulas %j', (text, expected) => {
  expect(partsOf(stateOf(text)).flatMap(({ widget }) => widget?.tex ?? [])).toEqual(expected)
})

test('each line runs as its first word does, whatever code or checkbox comes before it', () => {
  const state = stateOf('# תוכנית\n\n- [x] `db` להוסיף\n- Add טבלה\n\n```\nשלום\n```')
  const lines = partsOf(state).filter(({ kind, attributes }) => kind === 'line' && attributes?.dir === 'rtl')
  expect(lines.map(({ from }) => state.doc.lineAt(from).number)).toEqual([1, 3])
})

test.each([
  ['table', `| A | B |\n|---|---|\n${'| x | a much longer cell |\n'.repeat(1000)}| **y** | z |`],
  ['nested list', '1. One\n\n   - Two\n\n     More\n\n     - **Three**'],
  ['comment', '<!-- One\n\nTwo\n\n**Three** -->'],
  ['alert', '> [!NOTE]\n>\n> One\n>\n> **Two**'],
])('the last line of a %s is drawn the same when its start is off screen', (_, text) => {
  const state = stateOf(text)
  const line = state.doc.line(state.doc.lines)
  const on = (parts) =>
    parts.filter(({ kind, from }) => kind !== 'box' && kind !== 'addition' && from >= line.from)
  expect(on(partsOf(state, line))).toEqual(on(partsOf(state)))
  expect(on(partsOf(state, line)).length).toBeGreaterThan(1)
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

test('Review mode joins the lines of wrapped prose, and of nothing else', () => {
  const full = `${'word '.repeat(13)}and`
  const text = `${gsdPlan.replace('Make it', `${full}\n    one. ${full}.\n    Two. ${full}\n    Expected: it`)}
<automated>
${full}
three
</automated>

${full}.
Four

// ${full}
six()

\`\`\`
${full}
five
\`\`\`
`
  const joined = (state) =>
    ['one.', 'Two', 'Expected', 'three', 'Four', 'five', 'six'].filter((words) =>
      isJoined(state, state.doc.lineAt(rangeOf(state, words).from).from),
    )
  const state = stateOf(text, { mode: 'review' })
  expect(joined(state)).toEqual(['one.', 'Two'])
  expect(joined(withProps(state, { mode: 'edit' }))).toEqual([])
  const inside = rangeOf(state, '  Two').from
  expect(joined(arrive(state, { from: inside, to: inside, insert: 'new' }))).toEqual(['one.'])
})
