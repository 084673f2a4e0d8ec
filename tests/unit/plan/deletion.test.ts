import { expect, test } from 'vitest'
import { deletionOf } from '#shared/plan/edit/deletion'
import { parsePlan } from '#shared/plan/parse'
import { applyChanges } from '#shared/plan/text'

/** The text after the part between « and » is deleted, or typed over. */
function without(marked, typed = '') {
  const text = marked.replace(/[«»]/g, '')
  const range = { from: marked.indexOf('«'), to: marked.indexOf('»') - 1 }
  return applyChanges(text, [deletionOf(parsePlan(text), range, typed)])
}

const task = (body) => `<tasks>\n<task type="auto">\n  <name>A</name>\n${body}\n</task>\n</tasks>\n`
const table = (rows) => `| a | b |\n|---|---|\n${rows}\n`

test.each([
  ['**ne«ver** block» it', '**ne** it'],
  ['do «and **ne»ver**', 'do **ver**'],
  ['**two «words**, he»re', '**two** re'],
  ['**two «words»** here', '**two** here'],
  ['**«two» words**', '**words**'],
  ['a« b **two» words**', 'a **words**'],
  ['a **«all** b» c', 'a  c'],
  ['**o«ne** and `t»wo`', '**o**`wo`'],
  ['**wrapped\nov«er** two» lines', '**wrapped\nov** lines'],
  ['`a.«ts` fi»le', '`a.`le'],
  ['[the «note](a.md) and» more', '[the ](a.md) more'],
  ['a «**whole** pair» goes', 'a  goes'],
  ['«**»stray** by choice', 'stray** by choice'],
  ['```\n**a«b** c»\n```\n', '```\n**a\n```\n'],
  ['Run «this:\n\n```sh\nnpm» test\n```\n', 'Run \n```sh\n test\n```\n'],
  ['```\none\n«two\n»```\n', '```\none\n```\n'],
  ['---\na: «1\n---\n\nSome» text', '---\na: \n---\n text'],
  [table('| o«ne | t»wo |'), table('| o | wo |')],
  [table('| 1 | t«wo |\n| 3 | 4 |\n| f»ive | 6 |'), table('| 1 | t |\n| ive | 6 |')],
  [`${table('| 1 | t«wo |')}\nGone.\n\n| c»d |\n|---|\n`, `${table('| 1 | t |')}\n| d |\n|---|\n`],
  [`${table('| 1 | t«wo |')}\nSome »words`, `${table('| 1 | t |')}\nwords`],
  [`Stays.\n\n«Goes.\n\n»${table('| 1 | 2 |')}`, `Stays.\n\n${table('| 1 | 2 |')}`],
  [`${table('| 1 | 2 |\n«| 3 | 4 |')}»\nEnd`, `${table('| 1 | 2 |')}\nEnd`],
  [table('«| 1 | 2 |\n»| 3 | 4 |'), table('| 3 | 4 |')],
  ['| a | «b |\n|---|---|\n| 1» | 2 |\n', '| a |  |\n|---|---|\n|  | 2 |\n'],
  [
    task('  <action>Do« it</action>\n  <done>It »works</done>'),
    task('  <action>Do</action>\n  <done>works</done>'),
  ],
  [task('«  <action>Do</action>\n»  <done>Yes</done>'), task('  <done>Yes</done>')],
])('deleting from %j keeps the marks that the rest needs', (marked, expected) => {
  expect(without(marked)).toBe(expected)
})

test.each([
  ['**bold «words** and» more', '**bold x** more'],
  ['a «b **two» words**', 'a x **words**'],
  ['**«all»**', '**x**'],
  [task('  <done>It« works</done>»'), task('  <done>Itx</done>')],
  [task('«  <done>It» works</done>'), task('  <done>x works</done>')],
])('typing over %j goes where the first word was', (marked, expected) => {
  expect(without(marked, 'x')).toBe(expected)
})
