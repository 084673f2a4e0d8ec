import { describe, expect, it } from 'vitest'
import { referencesOf } from '#shared/checks/references/read'
import { parsePlan } from '#shared/plan/parse'
import { normalise } from '#shared/plan/text'
import { gsdPlan, task } from './fixture'

const read = (text) => referencesOf(parsePlan(normalise(text)))

/** `?` marks a tentative claim, and `listed` a file that is written whether or not it exists. */
const brief = (text) =>
  read(text)
    .map(
      ({ value, intent, tentative, listed }) =>
        `${listed ? 'listed' : intent}${tentative ? '?' : ''} ${value}`,
    )
    .join(', ')

describe('the intent of a path', () => {
  it.each([
    ['Create `src/a.ts` and `src/b.ts`.', 'create src/a.ts, create src/b.ts'],
    ['- **Modify:** `src/a.ts:10-20`', 'modify src/a.ts'],
    ['Fix the rounding in src/a.ts.', 'modify src/a.ts'],
    ['Remove the retry from `src/a.ts`.', 'modify src/a.ts'],
    ['Delete `src/a.ts`; see [the note](docs/note.md).', 'delete src/a.ts, read docs/note.md'],
    ['Move `src/a.ts` to `lib/a.ts`.', 'move src/a.ts, create? lib/a.ts'],
    ['Write tests in `test/a.test.ts`.', 'listed test/a.test.ts'],
    [
      '| File | Action |\n|---|---|\n| `a/b.go` | New |\n| `a/c.go` | Delete |',
      'create a/b.go, delete a/c.go',
    ],
    ['### Files to modify\n\n- `a/b.py`\n- `a/c.py` (new)', 'modify a/b.py, create a/c.py'],
    ['Edit `app/(shop)/[id]/page.tsx` and `src\\a.ts`.', 'modify app/(shop)/[id]/page.tsx, modify src/a.ts'],
    ['#### [NEW] [a.sql](file:///home/me/db/a.sql)', 'create a.sql, create /home/me/db/a.sql'],
    ['### Task 2.1: `docs/a.md`', 'listed docs/a.md'],
    ['See @api/Dockerfile.', 'read api/Dockerfile'],
    ['修改 `src/a.ts`', 'modify src/a.ts'],
    ['The server creates `state.json` at start.', 'create? state.json'],
    ['Do not modify `src/a.ts`.', 'mention? src/a.ts'],
    ['Skip a folder such as `vendor/a.go`.', 'mention? vendor/a.go'],
    ['Update `docs/a.md` if it exists.', 'listed? docs/a.md'],
    ['## Out of scope\n\nRewrite `src/a.ts`.', 'mention? src/a.ts'],
    ['Use Node.js, and/or https://example.com/a.js.', ''],
  ])('in %j', (text, expected) => expect(brief(text)).toBe(expected))
})

describe('a symbol', () => {
  it.each([
    ['Reuse the existing `parseDate()` helper.', 'read parseDate'],
    ['Add a `Cart.total()` method.', 'create Cart.total'],
    ['Rename `oldName` to `newName`.', 'move oldName, create? newName'],
    ['Remove the `logLine()` call.', 'read logLine'],
    ['Call parse_date() first.', 'read? parse_date'],
    ['Accept a `code` in TypeScript on GitHub.', ''],
  ])('in %j', (text, expected) => expect(brief(text)).toBe(expected))

  it.each([
    'Edit `total()` at `cart.ts:13-58`.',
    'Edit `total()` (`cart.ts#L13-L58`).',
    'In cart.ts, edit `total()` (lines 13–58).',
    'Edit the `total` function (lines 13-58 of `cart.ts`).',
  ])('has its file and lines in %j', (text) =>
    expect(read(text).find(({ kind }) => kind === 'symbol')).toMatchObject({
      file: { value: 'cart.ts' },
      cited: { first: 13, last: 58, approximate: false },
    }),
  )

  it('is not placed in the file that is only to use it', () =>
    expect(read('Call `total()` in `cart.ts`.')[0].file).toBeUndefined())
})

it('tells quoted code from new code and from commands', () => {
  const text =
    'In `a.ts`, replace:\n\n```ts\nold()\n```\n\nwith:\n\n```ts\nnew()\n```\n\nVerify:\n\n```\nnpm test\n```\n'
  expect(read(text).slice(1)).toMatchObject([
    { kind: 'quote', intent: 'read', value: 'old()', file: { value: 'a.ts' } },
    { kind: 'quote', intent: 'create', value: 'new()' },
    { kind: 'command', value: 'npm test', verifies: true },
  ])
  expect(brief('```ts\n// Before\nold()\n// After\nnew()\n```')).toBe('read old(), create // After\nnew()')
})

it("reads GSD's elements, each in its task", () => {
  const references = read(
    gsdPlan({}, [task(), task({ files: 'src/b.ts', read_first: undefined, action: 'Go.' })]),
  )
  expect(references.filter(({ step }) => step === 2)).toMatchObject([
    { value: 'src/b.ts', listed: true },
    { kind: 'command', value: 'npm test', verifies: true },
    { value: 'total', intent: 'mention' },
  ])
  expect(references.map(({ value }) => value).join(' ')).not.toContain('execute-plan.md')
})

const pieces = [
  ...'Modify |Create |the existing |Rename | to | in | and |, |. |: | (|)|`|``|**|\n|\n\n|\n- |\n  - [x] |\n## Step 1: |\n```ts\n|\n```\n'.split(
    '|',
  ),
  ...'`src/a.ts`|src/b.py:4-9|@docs/c.md|`total(x)`|load_all()|line ~7|lines 3–1|[a](b/c.md)|`npm test`|// Before\n|// After\n'.split(
    '|',
  ),
  ...'<task> </task> <action> </action> <files> </files> 修改 𝒳 İ § ¶ \n|'.split(' '),
]

it('gives ranges that hold what they say, in order, and the same for CRLF', () => {
  let state = 7
  const random = (below) => (state = (state * 48_271) % 2_147_483_647) % below
  let seen = 0
  for (let round = 0; round < 400; round++) {
    const text =
      (round % 4 ? '' : '<tasks>\n') +
      Array.from({ length: 50 }, () => pieces[random(pieces.length)]).join('')
    const references = read(text)
    seen += references.length
    for (const [index, { kind, value, range, cited }] of references.entries()) {
      const written = text.slice(range.from, range.to)
      // A path's value is cleaned of `./` and doubled slashes.
      if (kind === 'path') expect(written, text).toContain(value.split('/').at(-1))
      else expect(written, text).toBe(value)
      expect(range.from).toBeGreaterThanOrEqual(references[index - 1]?.range.from ?? 0)
      if (cited)
        expect(Number.parseInt(text.slice(cited.range.from, cited.range.to), 10), text).toBe(cited.first)
    }
    expect(read(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(references)
  }
  expect(seen).toBeGreaterThan(1000)
})
