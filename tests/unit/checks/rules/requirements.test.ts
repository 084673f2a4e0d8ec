import { describe, expect, it } from 'vitest'
import { check, gsdPlan, roadmap, sibling } from '../fixture'

const uncovered = (text, options = {}) =>
  check(gsdPlan(), { roadmap: text, ...options })
    .of('requirement-uncovered')
    .map(({ message }) => /phase (\S+),/.exec(message)[1])

describe("the roadmap's ids", () => {
  it.each([
    'SHOP-01, SHOP-02, SHOP-03',
    '[SHOP-01, SHOP-02, SHOP-03]',
    'SHOP-01..SHOP-03',
    'SHOP-01..03',
    'SHOP-01 through SHOP-03',
    'SHOP-01/02/03',
    'SHOP-01, SHOP-02,\nSHOP-03',
    'SHOP-01，SHOP-02、SHOP-03',
    '\n- SHOP-01: a, B-9\n- **SHOP-02** — b\n- [ ] SHOP-03',
    'SHOP-01, SHOP-02 (after PAY-07), SHOP-03; see the UTF-8 note, S3 is optional <!-- OLD-01 -->',
  ])('are read from %j', (ids) => expect(uncovered(roadmap(ids))).toEqual(['SHOP-02', 'SHOP-03']))

  it.each([
    '## Phase 04: Basket\n**Requirements:** SHOP-02',
    '#### Fase 4 — Cesto\r\n- Requirements: SHOP-02',
    '### Фаза 4: Корзина\n**Требования**: SHOP-02',
    '- [ ] **Phase 4: Basket**\n  - Requirements: SHOP-02',
    '## v2 (Phases 3-5)\n- [ ] Phase 4: Basket\n\n## Details\n### Phase 4: Basket\n**Requirements**: SHOP-02',
    '### Phase 4: Basket\n**Requirements**: SHOP-02\n### Phase 4: Old search\n**Requirements**: FIND-01',
    '### Phase 4.1: Fix\n**Requirements**: X-01\n### Phase 40: Far\n**Requirements**: Y-01\n### Phase 4: B\n**Requirements**: SHOP-02',
    '### Phase 4: Basket\n```\n# no heading\n```\n**Requirements**: SHOP-02',
  ])('are found in %j', (text) => expect(uncovered(text)).toEqual(['SHOP-02']))

  it.each([roadmap('TBD'), roadmap('Basket totals, D3 charts'), '# Roadmap'])(
    'being absent is a skip, not a pass',
    (text) => {
      expect(check(gsdPlan(), { roadmap: text }).outcome('1')).toMatchObject({
        outcome: 'skipped',
        reason: expect.stringContaining('roadmap'),
      })
    },
  )

  it('may be claimed by any plan that counts', () => {
    const claiming = (keys) =>
      uncovered(roadmap('SHOP-01, SHOP-02'), { siblings: { '04-02': sibling('02', keys) } })
    expect(claiming({ requirements_addressed: '[SHOP-02]' })).toEqual([])
    expect(claiming({ requirements: '[SHOP-02]', status: 'superseded' })).toEqual(['SHOP-02'])
  })
})

describe("a plan's requirements", () => {
  const requirements =
    '- [ ] **SHOP-01**: The basket has a total\n- [ ] **SHOP-02**: Coupons expire\n- [ ] **PAY-01**: Pay\n'

  it.each([
    ['[]', 'blocker'],
    ['', 'blocker'],
    [undefined, 'warning'],
  ])('block when they are %j, which in a phase with none is a %s', (value, severity) => {
    expect(check(gsdPlan({ requirements: value })).found).toMatchObject([
      { rule: 'requirements-empty', severity: 'blocker', dimension: '1' },
    ])
    expect(check(gsdPlan({ requirements: value }), { roadmap: roadmap('None') }).brief).toEqual([
      `${severity} requirements-empty`,
    ])
  })

  it("are defined, and the phase's own", () => {
    const report = check(gsdPlan({ requirements: '[SHOP-01, SHOP-77, PAY-01]' }), {
      roadmap: roadmap('SHOP-01'),
      requirements,
    })
    expect(report.of('requirement-unknown')).toMatchObject([
      { at: 'SHOP-77', severity: 'warning' },
      { at: 'PAY-01', severity: 'info' },
    ])
  })

  it('show in its tasks', () => {
    const report = check(gsdPlan({ requirements: '[SHOP-01, SHOP-02]' }), {
      roadmap: roadmap('SHOP-01, SHOP-02'),
      requirements,
    })
    expect(report.found).toMatchObject([{ rule: 'requirement-without-task', at: 'SHOP-02' }])
  })

  it('agree with the traceability table', () => {
    const traced = `${requirements}\n| Id | Phase | Status |\n|-|-|-|\n| SHOP-02 | Phase 4 | Pending |\n`
    expect(check(gsdPlan(), { roadmap: roadmap('SHOP-01'), requirements: traced }).brief).toEqual([
      'warning requirement-sources-disagree',
    ])
  })
})

it.each(['P0.3', 'M1-2', 'B'])('finds the phase %s in the roadmap, whatever form its id has', (id) => {
  const { of } = check(gsdPlan({ phase: `${id}-basket` }), {
    id: `${id}-01`,
    name: `${id}-basket`,
    roadmap: `### Phase 2: Pay\n**Requirements**: PAY-01\n\n### Phase ${id}: Basket\n**Requirements**: SHOP-01, SHOP-02\n`,
  })
  expect(of('requirement-uncovered').map(({ subject }) => subject)).toEqual(['SHOP-02'])
})
