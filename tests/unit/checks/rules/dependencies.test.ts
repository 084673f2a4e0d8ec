import { describe, expect, it } from 'vitest'
import { check, gsdPlan, sibling, task } from '../fixture'

const second = (keys, options = {}) =>
  check(sibling('02', { wave: '2', ...keys }), { id: '04-02', siblings: { '04-01': gsdPlan() }, ...options })

describe('depends_on', () => {
  it.each(['[04-01]', '["01"]', '04-01', '\n  - 04-01'])('resolves %j', (depends_on) =>
    expect(second({ depends_on }).found).toEqual([]),
  )

  it('resolves a slug, and a bare number in a decimal phase, keeping 22.10 apart from 22.1', () => {
    expect(second({ depends_on: '[04-01]' }, { siblings: { '04-01-sum': gsdPlan() } }).found).toEqual([])
    const decimal = (depends_on) =>
      second(
        { phase: '22.10', depends_on },
        { id: '22.10-02', name: '22.10-fix', siblings: { '22.10-01': gsdPlan() } },
      ).brief
    expect([decimal('["01"]'), decimal('[22.10-01]')]).toEqual([[], []])
    expect(decimal('[22.1-01]')).toEqual(['warning dependency-unknown'])
  })

  it.each(['1', '4-1', '04-01-PLAN.md', '04-basket-01', '04-basket/01', 'Plan 01'])(
    'mends %s, which GSD drops',
    (token) => {
      const report = second({ depends_on: `[${token}]` })
      expect([report.brief, report.fixed()]).toEqual([
        ['warning dependency-spelling'],
        sibling('02', { wave: '2', depends_on: '["04-01"]' }),
      ])
    },
  )

  it('splits ids that are joined in one string', () => {
    const siblings = { '04-01': gsdPlan(), '04-03': sibling('03') }
    expect(second({ depends_on: '04-01, 04-03' }, { siblings }).fixed()).toContain(
      'depends_on: ["04-01", "04-03"]\n',
    )
  })

  const others = { '03-shop': { plans: ['03-01-PLAN.md'] }, '05-pay': { plans: ['05-01-PLAN.md'] } }

  it.each([
    ['04-09', 'blocker'],
    ['banana', 'blocker'],
    ['3', 'blocker'],
    ['03-07', 'blocker'],
    ['05-01', 'blocker'],
    ['99-99', 'blocker'],
    ['03-01', 'info'],
  ])('judges %s a %s', (token, severity) => {
    expect(second({ depends_on: `[${token}]` }, { others }).found).toMatchObject([
      { rule: 'dependency-unknown', severity, at: token },
    ])
  })

  it('blocks a dependency on a superseded plan', () => {
    const siblings = { '04-01': gsdPlan({ status: 'Superseded' }) }
    expect(second({ depends_on: '[04-01]' }, { siblings }).found).toMatchObject([
      { severity: 'blocker', message: expect.stringContaining('superseded') },
    ])
  })

  it('blocks a cycle, only in the plans on it', () => {
    expect(second({ depends_on: '[04-02]' }).brief).toEqual(['blocker dependency-cycle'])
    const siblings = {
      '04-01': gsdPlan({ depends_on: '[04-03]' }),
      '04-03': sibling('03', { depends_on: '[04-01]' }),
    }
    expect(check(siblings['04-01'], { siblings }).brief).toEqual(['blocker dependency-cycle'])
    expect(second({ depends_on: '[04-01]' }, { siblings }).found).toEqual([])
  })

  it('warns of a file name that GSD skips or confuses', () => {
    expect(check(gsdPlan(), { id: '04-01-plan.md' }).brief).toEqual(['warning plan-file-name'])
    expect(check(gsdPlan(), { siblings: { '04-01-more': sibling('01') } }).brief).toEqual([
      'warning plan-file-name',
    ])
  })
})

describe('waves', () => {
  it.each(['1', '0'])('block a dependency from wave %s on wave 1, and the fix moves the plan', (wave) => {
    const report = second({ wave, depends_on: '[04-01]' })
    expect([report.brief, report.fixed()]).toEqual([
      ['blocker wave-order'],
      sibling('02', { wave: '2', depends_on: '[04-01]' }),
    ])
  })

  it('keep wave 0, and order by edges', () => {
    const siblings = { '04-01': gsdPlan({ wave: '0' }) }
    expect(second({ wave: '1', depends_on: '[04-01]' }, { siblings }).found).toEqual([])
    expect(second({ wave: '1' }, { siblings }).found).toMatchObject([
      { rule: 'wave-without-dependency', message: expect.stringContaining('wave 0') },
    ])
  })

  const files_modified = '[src/part02.ts, ./src/basket.ts]'

  it.each([
    ['declared', '1', '[]'],
    ['effective', '2', '[]'],
    ['empty', '1', ''],
  ])('block a file shared in a wave (%s), and the fix orders the plans', (_, wave, depends_on) => {
    const report = second({ wave, files_modified, depends_on })
    expect(report.of('wave-file-clash')).toMatchObject([{ severity: 'blocker', at: './src/basket.ts' }])
    expect(report.fixed().replace('"] \n', '"]\n')).toBe(
      sibling('02', { wave: '2', files_modified, depends_on: '["04-01"]' }),
    )
  })

  it('see a clash over a file that neither plan declares', () => {
    const hiding = (number) => sibling(number, {}, { files: `src/part${number}.ts, src/shared.ts` })
    expect(check(hiding('01'), { siblings: { '04-02': hiding('02') } }).brief).toEqual([
      'blocker wave-file-clash',
      'warning task-file-undeclared',
    ])
  })

  it('see a clash with a plan that closes gaps only while both are live', () => {
    const closing = (executed) =>
      second({ wave: '1', files_modified, gap_closure: 'true' }, { executed }).brief
    expect([closing([]), closing(['04-01', '04-02'])]).toEqual([['blocker wave-file-clash'], []])
  })

  it('see no clash with a plan that has run, or is superseded', () => {
    expect(second({ wave: '1', files_modified }, { executed: ['04-01'] }).found).toEqual([])
    expect(
      second({ wave: '1', files_modified }, { siblings: { '04-01': gsdPlan({ status: 'superseded' }) } })
        .found,
    ).toEqual([])
  })

  it.each([
    ['[src/basket.ts]', '[src/basket.ts, "app/[id]/a.ts", "b.ts"]'],
    ['\n  - src/basket.ts # main', '\n  - src/basket.ts # main\n  - "app/[id]/a.ts"\n  - "b.ts"'],
  ])("add a task's undeclared files to %j", (before, after) => {
    const tasks = [task({ files: 'src/basket.ts, app/[id]/a.ts, b.ts' })]
    expect(check(gsdPlan({ files_modified: before }, tasks)).fixed()).toBe(
      gsdPlan({ files_modified: after }, tasks),
    )
  })

  it.each(['src/', 'src/**/*.ts'])('take %s to declare the files in it', (folder) => {
    expect(check(gsdPlan({ files_modified: `["${folder}"]` })).found).toEqual([])
  })
})
