import { describe, expect, it } from 'vitest'
import { check, context, gsdPlan, task } from '../fixture'

const doing = (action, text, options = {}) =>
  check(gsdPlan({}, [task({ action })]), { context: text, ...options })
const plain = 'Export total() from src/basket.ts.'

describe('decisions', () => {
  const uncovered = (text, action = plain) =>
    doing(action, text)
      .of('decision-uncovered')
      .map(({ message }) => /decision (\S+),/.exec(message)[1])

  it.each([
    '- **D-01:** Coupons expire nightly',
    '- **D-01 [api]:** Coupons expire nightly',
    '- **D-01 (from the call):** Coupons expire nightly',
    '- **D-01 — Coupons** expire nightly',
    '- **D-01: Coupons.** They expire nightly',
  ])('block when no plan cites %j', (line) =>
    expect(doing(plain, context(line)).brief).toEqual(['blocker decision-uncovered']),
  )

  it.each([
    '- **D-01**: Coupons expire nightly',
    '1. D-01: Coupons expire nightly',
    '- **D-01：** Coupons expire nightly',
    '### D-01: Coupons\nThey expire nightly',
    '| Id | Text |\n|-|-|\n| D-01 | Coupons expire nightly |',
  ])('are read from %j, with a warning that GSD cannot', (line) => {
    expect(doing(plain, context(line)).brief).toEqual([
      'warning decision-format',
      'blocker decision-uncovered',
    ])
  })

  it('are read under a heading when there is no tag', () => {
    expect(
      uncovered(
        '# Context\n\n## Locked decisions\n\n- **D-01:** Coupons expire\n\n## Notes\n- **D-09:** Other',
      ),
    ).toEqual(['D-01'])
  })

  it('are not voided by a bold cross-reference', () => {
    const text = context(
      '- **D-01:** Coupons expire\n  - **D-07** of the last phase still holds\n- **D-02:** Tax rounds',
    )
    expect(doing(`${plain} See D-01.`, text).found).toMatchObject([
      { message: expect.stringContaining('D-02') },
    ])
  })

  it('may be left to discretion, or tagged as information', () => {
    const text =
      "- **D-01 [informational]:** A\n\n### Claude's Discretion\n- **D-02:** B\n\n### Tax\n- **D-03:** Tax rounds"
    expect(uncovered(context(text))).toEqual(['D-03'])
  })

  const three = context(
    '- **D-01:** Coupons expire\n- **D-02:** Tax rounds\n- **D-03:** Show all prices in the local currency',
  )

  it('are covered from read_first, by a range, or by their opening words, but not from a comment', () => {
    expect(
      check(gsdPlan({}, [task({ read_first: 'src/basket.ts (D-01..D-03)' })]), { context: three }).found,
    ).toEqual([])
    expect(
      uncovered(three, `${plain} Per D-01, show all prices, in the\n local money. <!-- D-02 -->`),
    ).toEqual(['D-02'])
  })

  it('only warn in a phase that has their words but cites no ids', () => {
    expect(doing(plain, context('- **D-01:** The basket exports its total')).brief).toEqual([
      'warning decision-uncovered',
    ])
  })

  it('must exist to be cited', () => {
    const action = `${plain} D-01..03 and D-08. Also D-09 of phase 2.`
    expect(doing(action, three).found).toMatchObject([
      { rule: 'decision-unknown', severity: 'warning', at: 'D-08' },
    ])
    expect(doing(action, three, { others: { '03-shop': { context: '- **D-08:** X' } } }).brief).toEqual([
      'info decision-unknown',
    ])
  })

  it('are not contradicted', () => {
    const text = context('- **D-01:** Use Postgres, not Redis.')
    expect(doing('Keep totals in Redis (D-01).', text).found).toMatchObject([
      { rule: 'decision-contradicted', at: 'Redis' },
    ])
    expect(doing('Keep totals in Postgres, never in Redis (D-01).', text).found).toEqual([])
  })
})

describe('a deferred idea', () => {
  const text = context('Nothing', '- **Gift wrapping** — next year\n- Saved baskets (later)')

  it('is not built', () => {
    expect(doing(`${plain} Add gift wrapping too.`, text).found).toMatchObject([
      { rule: 'deferred-idea-built', severity: 'warning', at: 'gift wrapping' },
    ])
  })

  it('may be mentioned as left out', () =>
    expect(doing(`${plain} Do not add saved baskets.`, text).found).toEqual([]))
})

describe('scope reduction', () => {
  const text = context('- **D-01:** Delivery prices come live from the carrier')
  const reduced = (action) => doing(action, text).of('decision-reduced')

  it.each([
    'Implement D-01 with hardcoded prices for now.',
    'Per D-01, show prices. The carrier is a future enhancement.',
    'Ship a simplified version of D-01.',
    'Cover D-01 as a stub.',
    'For v1, show only a flat price (D-01).',
    'Add a stub for D-01.',
  ])('blocks %j, with evidence', (action) => {
    expect(reduced(action)).toMatchObject([
      {
        dimension: '7b',
        severity: 'blocker',
        evidence: expect.stringContaining('carrier'),
      },
    ])
  })

  it('only warns when the task does not cite the decision', () => {
    expect(reduced('Use static delivery prices for now, and ask the carrier in src/a.ts.')).toMatchObject([
      { severity: 'warning' },
    ])
  })

  it.each([
    'Call /api/v1/prices (D-01).',
    'Do not ship a simplified version of D-01.',
    'In the tests, stub the carrier for now (D-01).',
    'Set the input placeholder to "Price" (D-01).',
    'Return a stub for now; task 2 completes D-01.',
  ])('keeps quiet about %j', (action) => expect(reduced(action)).toEqual([]))
})

it.each(['DEC-0', 'ADR-', 'UX-'])('tracks decisions whose ids start with %s', (prefix) => {
  const decisions = context(`- **${prefix}1:** Round down\n- **${prefix}2:** Hide empty racks\n- UTF-8 stays`)
  const { of } = check(gsdPlan({}, [task({ action: `Export total() per ${prefix}1.` })]), {
    context: decisions,
  })
  expect(of('decision-uncovered').map(({ subject }) => subject[0])).toEqual([`${prefix}2`])
})

it.each([
  ['Prices come from the v1 API', 'Implement D-01 with hardcoded prices for now.', 1],
  ['Prices are live, with no stub', 'Per D-01, stub the prices for now.', 1],
  ['Prices are live. Scripts load with defer', 'Per D-01, live prices are a future enhancement.', 1],
  ['For v1, sign in by e-mail only', 'Cover D-01 as a stub.', 1],
  ['For v1, sign in by e-mail only', 'For v1, offer only e-mail (D-01).', 0],
  ['Covers are a placeholder image', 'Show a placeholder cover for now (D-01).', 0],
  ['The exporter is a stub', 'Add a stub for D-01.', 0],
])('the decision %j allows only the reduction that it asks for: %j', (decision, action, count) => {
  const { of } = check(gsdPlan({}, [task({ action })]), { context: context(`- **D-01:** ${decision}`) })
  expect(of('decision-reduced')).toHaveLength(count)
})
