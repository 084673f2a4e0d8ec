import { describe, expect, it } from 'vitest'
import { check, gsdPlan, mustHaves, task } from '../fixture'

const having = (parts, children = {}, options = {}) =>
  check(gsdPlan({ must_haves: mustHaves(parts) }, [task(children)]), options)

describe('must_haves', () => {
  it.each([undefined, '', '{truths: []}'])('blocks when it is %j', (must_haves) => {
    expect(check(gsdPlan({ must_haves })).found).toMatchObject([
      { rule: 'must-haves-missing', severity: 'blocker', dimension: '6' },
    ])
  })

  it('warns of a truth about the implementation', () => {
    expect(having({ truth: 'WebSocket library installed' }).found).toMatchObject([
      { rule: 'truth-not-observable', evidence: expect.any(String) },
    ])
    expect(having({ truth: 'User can see files created' }).found).toEqual([])
  })

  it('does not pass artifacts and links that are plain text', () => {
    const report = having({ artifact: 'src/basket.ts', link: 'basket calls total' })
    expect(report.brief).toEqual(['warning artifact-incomplete', 'warning key-link-incomplete'])
  })

  it.each([
    'provides: Sums',
    'path: src/basket.ts',
    'path: src/basket.ts\n      provides: Sums\n      min_lines: many',
  ])('warns of the artifact %j', (artifact) => {
    expect(having({ artifact }).brief).toEqual(['warning artifact-incomplete'])
  })

  it('warns of an artifact that nothing writes, unless it exists', () => {
    const artifact = 'path: src/tax.ts\n      provides: Tax\n      contains: "(a+)+$"'
    expect(having({ artifact }).brief).toEqual(['warning artifact-unplanned'])
    expect(having({ artifact }, {}, { tree: ['src/tax.ts'] }).found).toEqual([])
  })
})

describe('a key link', () => {
  const link = (from, pattern = 'fetch.*api/prices') =>
    `from: ${from}\n      to: /api/prices\n      via: a request\n      pattern: '${pattern}'`
  const action = 'In src/basket.ts, load /api/prices.'

  it.each(['src/basket.ts', 'basket'])('from %s needs a task that wires it', (from) => {
    expect(having({ link: link(from) }, { action }).found).toEqual([])
    expect(having({ link: link(from, 'loadPrices') }).found).toMatchObject([
      { rule: 'key-link-unwired', severity: 'warning', at: from },
    ])
  })

  it.each(['a(', 'a(?=b)', 'a'.repeat(513)])('has a pattern that GSD can run', (pattern) => {
    expect(having({ link: link('src/basket.ts', pattern) }, { action }).brief).toEqual([
      'warning key-link-incomplete',
    ])
  })

  it('never has its pattern run', () => {
    const report = having(
      { link: link('src/basket.ts', '(?i)(a+)+$') },
      { action: `${action} ${'a'.repeat(5000)}!` },
    )
    expect(report.found).toEqual([])
  })

  it('is expected between source files', () => {
    const artifact = 'path: src/basket.ts\n      provides: Sums\n    - path: src/tax.ts\n      provides: Tax'
    expect(having({ artifact }, { action: 'Write tax.ts' }).brief).toEqual(['warning key-links-missing'])
  })
})
