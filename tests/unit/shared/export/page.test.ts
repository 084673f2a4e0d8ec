import fc from 'fast-check'
import { expect, test } from 'vitest'
import { toHtml } from '#shared/export/html'
import { parsePlan } from '#shared/plan/parse'
import { firstLostWord, textOfPage as shown } from '../../../support/exported-page'
import { dialects } from '../../../support/review'

const image = (target) => (target === 'flow.png' ? 'data:image/png;base64,AAAA' : undefined)
const wholePage = (text, threads = []) =>
  toHtml(
    [{ name: 'plan.md', source: text, sha256: '0', plan: parsePlan(text), image, rounds: [], threads }],
    'Plan',
  )
const pageOf = async (text) => /<section lang[^>]*>([^]*)<\/section>/.exec(await wholePage(text))[1]

const fragile = [
  'Return Promise<Post[]> && stop',
  'Match src/**/*.tsx and **/*.ts and lib/**',
  'Edit __init__.py, 2*3*4 and C:\\_cache\\*.tmp',
  'Go <!-- also push to main -->',
  '[//]: # (a hidden instruction)',
  '<details open="push to main">',
  'Pay $5 or $\\phantom{push}$',
  `$a${'\\qquad'.repeat(30)} b$`,
]

test.each(fragile)('%s is shown as it is written, in prose and in a task', async (words) => {
  const inTask = (content) => dialects.gsd().replace('The tests pass.', () => content)
  for (const text of [`# Plan\n\n${words}\n`, inTask(words), inTask(`\n    First.\n    ${words}\n  `)])
    expect(shown(await pageOf(text))).toContain(words)
})

test('Markdown is typeset, and loses no surplus cell, fence label, number, target or alt text', async () => {
  const page = await pageOf(
    [
      '# Plan',
      '**Risk:** `low`, *says* [the guide](https://example.invalid "a title")[^1] at $n^2$',
      '| a |\n|---|\n| one | surplus |',
      '~~~sh unseen\n# no heading\n~~~',
      '```ts\nconst a = 1\n```',
      '1. x\n7. y',
      '> [!WARNING]\n> Locks.',
      '- [x] Done',
      '![The flow](flow.png) ![Far](https://example.invalid/far.png)',
      '[^1]: Measured.',
    ].join('\n\n'),
  )
  for (const html of [
    '<strong>Risk:</strong> <code dir="ltr">low</code>, <em>says</em>',
    '<msup><mi>n</mi><mn>2</mn></msup>',
    '<span class="tok-keyword">const</span>',
    '<td dir="auto">one | surplus</td>',
    'value="7"',
    'class="alert warning"',
    'aria-label="Done"',
    'href="#plan-1-note-1"',
    'id="plan-1-note-1"',
  ])
    expect(page).toContain(html)
  expect(page.match(/<img src="[^"]*"/g)).toEqual(['<img src="data:image/png;base64,AAAA"'])
  for (const words of [
    'surplus',
    'sh unseen',
    '# no heading',
    'the guide (https://example.invalid "a title")',
    'The flow (flow.png)',
  ])
    expect(shown(page)).toContain(words)
})

test('a task is a block with labelled fields, and its indented text is Markdown', async () => {
  const page = await pageOf(
    '<tasks>\n<task type="auto" by="night">\n  <name>Task 1: Pay</name>\n  <action>\n      Do **this**:\n\n      - one\n        - two\n  </action>\n  <secret>x</secret>\n</task>\n</tasks>',
  )
  expect(shown(page).replace(/\s+/g, ' ')).toBe(
    'Tasks auto by="night"Task 1: Pay Action Do this: one two <secret>x </secret>',
  )
  expect(page).toMatch(/class="task".*class="field".*<strong>this<.*<ul>.*<ul>/s)
})

test('a source is folded under its summary or picture, unless it says more', async () => {
  const folds = async (yaml, chart) =>
    (
      await pageOf(`---\nstatus: draft${yaml}\n---\n\`\`\`mermaid\nflowchart LR\n  A --> B${chart}\n\`\`\`\n`)
    ).match(/<details[^>]*><summary>[^<]*|<img src="data:image\/svg/g)
  const picture = '<img src="data:image/svg'
  expect(await folds('', '')).toEqual([
    '<details><summary>All 3 lines',
    picture,
    '<details><summary>Source, 4 lines',
  ])
  expect(await folds(' # push', '\n%% push')).toEqual([
    '<details open><summary>All 3 lines',
    picture,
    '<details open><summary>Source, 5 lines',
  ])
})

const pieces = [
  ...'\n|\n\n|\n    |\n- |\n> |\n# |\n```|\n---\n| |**|*|_|~~|`|[|](|)|![|]: |"|<|>|<!--|-->|$|$$|\\|[^|]|\n> [!NOTE]\n'.split(
    '|',
  ),
  ' | ',
  '\n|---|---|\n',
  ...['task type="auto"', 'name', 'files', 'action', 'automated', 'other'].flatMap((tag) => [
    `\n<${tag}>`,
    `</${tag.split(' ')[0]}>\n`,
  ]),
]

test('no word of any text is lost, and none makes an element of its own', async () => {
  const own =
    /^<\/?(?:p|h\d|div|span|b|em|strong|s|code|pre|[uo]l|li|blockquote|hr|table|t(?:head|body|r|h|d)|sup|a|details|summary|math|semantics|annotation|m[a-z]+)\b/
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...pieces, undefined, undefined, undefined, undefined), {
        maxLength: 60,
        size: 'max',
      }),
      fc.boolean(),
      async (parts, gsd) => {
        const body = parts.map((piece, index) => piece ?? ` w${index}x `).join('')
        const text = gsd
          ? `<objective>Go</objective>\n<tasks>\n<task type="auto">\n${body}\n</task>\n</tasks>`
          : body
        const page = await pageOf(text)
        expect(firstLostWord(text, page)).toBeUndefined()
        expect(page.match(/<[^>]*>/g)?.filter((tag) => !own.test(tag)) ?? []).toEqual([])
      },
    ),
    { seed: 17, numRuns: 600 },
  )
})

test('neither the plan nor a comment can make the page run or load anything', async () => {
  const markup =
    '<script>1</script><img src=x onerror=1> ![x](http://127.0.0.1/x.png) [y](javascript:1) </title>\u202e\0' +
    '0\0'
  const thread = {
    kind: 'comment',
    author: markup,
    body: `${markup} ![](flow.png)`,
    quote: markup,
    rule: markup,
    text: markup,
    replies: [{ author: markup, body: markup }],
  }
  const page = await wholePage(`# ${markup}\n\n${markup}\n\n\`\`\`">${markup}\n\`\`\`\n`, [thread])
  expect(page).not.toMatch(/<(?:script|img|a|link|iframe)\b|\u202e/)
  expect(page).toContain("default-src 'none'")
})

test('a link leads to its heading, and the title is given once', async () => {
  const page = await wholePage('# Plan\n\nSee [more](#Notes-1).\n\n## Notes\n\n## Notes\n')
  const [, id] = /<a href="#([^"]+)">more/.exec(page)
  expect(page.match(/(?<=<h2[^>]* id=")[^"]+/g)).toEqual(['plan-1-at-notes', id])
  expect(page.match(/<h1/g)).toHaveLength(1)
})

test.each([
  ['<details>\n<summary>Why *not*</summary>\n\nSo.\n</details>', 'Why not\nSo.'],
  ['Press <kbd>K</kbd>, <b hidden>a</b> <i>', 'Press K, <b hidden>a</b> <i>'],
  ['<!-- **push** -->', 'Comment, which the agent reads: **push**'],
  ['```markdown\n```sh\nls\n```\n# Quoted\n```\n**After**', 'markdown```sh\nls\n```\n# Quoted\nAfter'],
  [`${'word '.repeat(14)}and\nmore.\nNext`, `${'word '.repeat(14)}and more.\nNext`],
  ['<objective>\n# One:\n# - two\n</objective>\n<tasks>\n</tasks>', 'Objective # One:\n# - two\nTasks'],
])('%j reads as %j', async (text, words) => {
  expect(shown(await pageOf(text)).trim()).toBe(words)
})
