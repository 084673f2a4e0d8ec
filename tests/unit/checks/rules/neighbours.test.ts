import { describe, expect, it } from 'vitest'
import { check, gsdPlan, humanCheck, sibling, task } from '../fixture'

const withTask = (children, options) => check(gsdPlan({}, [task(children)]), options)

describe('tiers', () => {
  const research = `## Architectural Responsibility Map

| Capability | Primary Tier | Secondary Tier | Rationale |
|---|---|---|---|
| Token validation | API / Backend | — | Trust |
| Price calculation | API/Backend | Database / Storage | One place |
`
  const tier = (name, files) => withTask({ name, files }, { research }).of('wrong-tier')

  it('block security in the browser', () => {
    expect(tier('Validate the token', 'src/components/Gate.tsx')).toMatchObject([
      { dimension: '7c', severity: 'blocker', evidence: expect.stringContaining('Gate.tsx') },
    ])
  })

  it('warn of other work in the wrong tier', () => {
    expect(tier('Calculate prices', 'src/components/Sum.tsx')).toMatchObject([{ severity: 'warning' }])
  })

  it.each([
    ['Validate the token', 'src/api/gate.ts'],
    ['Validate the token', 'src/components/Gate.tsx, src/api/gate.ts'],
    ['Show token validation errors', 'src/components/Gate.tsx'],
  ])('accept %j in %s', (name, files) => expect(tier(name, files)).toEqual([]))
})

describe('automated verification', () => {
  const on = { research: '## Validation Architecture\n', validation: '# Validation' }
  const manual = task({ verify: 'Look at the page' })

  it('needs VALIDATION.md', () =>
    expect(check(gsdPlan(), { research: on.research }).brief).toEqual(['blocker validation-missing']))

  it('is skipped by setting, and without research that asks for it', () => {
    const config = (value) => `{"workflow": {"nyquist_validation": ${value}}}`
    const outcome = (options) => check(gsdPlan({}, [manual]), options).outcome('8').outcome
    expect(
      [{ ...on, config: config(false) }, { config: config(true) }, { research: '# R', config: '{' }].map(
        outcome,
      ),
    ).toEqual(Array(3).fill('skipped'))
    expect(outcome({ research: '# R', config: config(true) })).toBe('failed')
  })

  it('needs a command in each task, and wraps a bare one', () => {
    expect(check(gsdPlan({}, [manual]), on).brief).toEqual(['blocker verify-not-automated'])
    const bare = withTask({ verify: 'npm test' }, on)
    expect([bare.brief, bare.fixed()]).toEqual([['warning verify-not-automated'], gsdPlan()])
  })

  it('blocks three tasks in a row without one, checkpoints aside, across the plans of a wave', () => {
    const gaps = (tasks, options = {}) =>
      check(gsdPlan({}, tasks), { ...on, ...options })
        .of('verification-gap')
        .map(({ step }) => step)
    expect(gaps([manual, humanCheck, manual, manual])).toEqual([4])
    expect(gaps([manual, manual, task(), manual])).toEqual([])
    expect(gaps([manual], { id: '04-02', siblings: { '04-01': gsdPlan({}, [manual, manual]) } })).toEqual([1])
  })

  it.each([
    ['jest --watchAll', ['blocker verify-slow']],
    ['sleep 90 && npm test', ['warning verify-slow']],
    ['npx playwright test', ['warning verify-slow']],
    ['jest --watchAll=false', []],
    ['npx playwright test basket.spec.ts', []],
    ['grep -c "vitest watch" package.json', []],
    ['MISSING: wave 0 writes tests/basket.test.ts', ['blocker test-never-written']],
  ])('judges %j', (command, findings) => {
    expect(withTask({ verify: `<automated>${command}</automated>` }, on).brief).toEqual(findings)
  })

  it('accepts a test that an earlier wave writes', () => {
    const siblings = { '04-00': sibling('00', { wave: '0' }, { files: 'tests/basket.test.ts' }) }
    expect(
      withTask({ verify: '<automated>MISSING tests/basket.test.ts</automated>' }, { ...on, siblings }).of(
        'test-never-written',
      ),
    ).toEqual([])
  })

  it('asks for <fails_when> only where the phase uses it', () => {
    const verify = '<automated>npm test</automated><fails_when>It exits 1</fails_when>'
    expect(check(gsdPlan(), on).outcome('8').outcome).toBe('passed')
    expect(withTask({ verify }, on).found).toEqual([])
    expect(check(gsdPlan(), { ...on, siblings: { '04-02': sibling('02', {}, { verify }) } }).brief).toEqual([
      'blocker fails-when-missing',
    ])
  })
})

describe('data between plans', () => {
  const siblings = { '04-02': sibling('02', {}, { action: 'Parse the HTML tags of post.body for links.' }) }

  it('is not stripped before another plan parses it', () => {
    expect(
      withTask({ action: 'Strip HTML tags from each post in save().' }, { siblings }).found,
    ).toMatchObject([{ dimension: '9', severity: 'warning' }])
  })

  it.each(['Strip HTML tags in save(). Keep the raw text too.', 'Draw a strip of HTML tags in draw().'])(
    'is safe with %j',
    (action) => {
      expect(withTask({ action }, { siblings }).found).toEqual([])
    },
  )
})

describe('CLAUDE.md', () => {
  it.each([
    ['- **Never** use `axios`.', 'Load prices with axios in load().', 'axios'],
    ['Use Vitest, not Jest.', 'Test total() using Jest.', 'Jest'],
    ['Do not use: `moment`, `lodash`', 'Run `npm install -D lodash`.', 'lodash'],
    ['Use pnpm instead of yarn', 'Run `yarn build`.', 'yarn'],
  ])('is held to %j', (claude, action, at) => {
    expect(withTask({ action }, { claude }).found).toMatchObject([
      { rule: 'claude-md-forbidden', severity: 'warning', at },
    ])
  })

  it.each([
    ['Never use `axios`.', 'Do not use axios in load().'],
    ['Never use `axios`.', 'Replace the calls made with axios by fetch().'],
    ['Never use `fetch` in workers.', 'Load prices with fetch in load().'],
    ['Do not install the `uuid` package.', 'Key each line with uuid in add().'],
  ])('sees no breach of %j in %j', (claude, action) =>
    expect(withTask({ action }, { claude }).found).toEqual([]),
  )

  it('has its required commands run', () => {
    expect(withTask({}, { claude: 'Always run `npm run lint` before a commit.' }).brief).toEqual([
      'warning claude-md-step-omitted',
    ])
    expect(withTask({}, { claude: 'Always run `npm run test`.' }).found).toEqual([])
  })
})

describe('research', () => {
  const questions = (text) =>
    check(gsdPlan(), { research: `# Research\n\n## Open Questions${text}\n\n## Sources\n- A book` }).brief

  it.each([
    '\n1. **Which tax?**\n   - Unclear',
    '\n1. **Tax?** RESOLVED: VAT\n2. **Rounding?** not RESOLVED',
    '\n### Tax\nUNRESOLVED',
    '\n| Question | State |\n|-|-|\n| Tax? | open |',
    '\n1. **Tax?**\n\nNo other questions.',
    '\n- No rate is known for books: which applies?',
  ])('blocks on the open questions %j', (text) =>
    expect(questions(text)).toEqual(['blocker research-unresolved']),
  )

  it.each([
    ' (RESOLVED)\n1. Tax?',
    '\n1. Tax?\n   - RESOLVED: VAT',
    '\nNone.',
    '\nNo open questions remain.',
    '',
  ])('passes %j', (text) => {
    expect(questions(text)).toEqual([])
  })

  it('blocks installing a package that the audit rejects', () => {
    const research =
      '## Package Legitimacy Audit\n\n| Package | Verdict |\n|-|-|\n| `sumly` | [SLOP] |\n| zod | [OK] |\n'
    expect(withTask({ action: 'Run `npm install zod sumly`.' }, { research }).found).toMatchObject([
      { rule: 'package-not-legitimate', at: 'sumly' },
    ])
  })
})

describe('patterns', () => {
  const patterns = (analog) =>
    `## File Classification\n\n| New/Modified File | Role | Closest Analog |\n|-|-|-|\n| \`src/basket.ts\` | model | ${analog} |\n`
  const wishList = { patterns: patterns('`src/wish_list.ts` (lines 1-9)') }

  it('want the analog named', () => {
    expect(withTask({}, wishList).found).toMatchObject([
      { dimension: '12', severity: 'warning', at: 'src/basket.ts' },
    ])
  })

  it.each([
    { read_first: 'src/wish_list.ts' },
    { action: 'Follow WishList in total().' },
    { read_first: '04-PATTERNS.md' },
  ])('are met by %j', (children) => {
    expect(withTask(children, wishList).outcome('12').outcome).toBe('passed')
  })

  it.each(['None', '`src/basket.ts`'])('leave the analog %s to a person', (analog) => {
    expect(withTask({}, { patterns: patterns(analog) }).outcome('12').outcome).toBe('human')
  })
})
