import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { findingsPerRule } from '#shared/checks/check'
import { compatibleFixes } from '#shared/checks/fixes'
import { rules } from '#shared/checks/rules'
import { check, context, gsdPlan, humanCheck, roadmap, sibling, task } from './fixture'

describe('checkPlan', () => {
  it('finds nothing in a complete plan', () => {
    expect(check(gsdPlan(), { roadmap: roadmap('SHOP-01') }).found).toEqual([])
  })

  it('gives every rule an id of its own', () => {
    expect(new Set(rules.map(({ id }) => id)).size).toBe(rules.length)
  })

  it('applies the severities of the settings', () => {
    const text = gsdPlan({}, [task({ read_first: undefined, done: undefined })])
    const severities = { 'task-missing-guidance': 'blocker', 'task-missing-field': 'off' }
    expect(check(text, { severities }).brief).toEqual(['blocker task-missing-guidance'])
  })

  it('keeps its messages when unrelated text is typed above them', () => {
    const text = gsdPlan({ type: 'banana', depends_on: '[04-09]' }, [task({ verify: 'true' }), humanCheck])
    const messages = (each) => check(each).found.map(({ message }) => message)
    expect(messages(text.replace('---\n', '---\n# A note\n\n'))).toEqual(messages(text))
  })

  it('caps a flood from one rule, and says so last', () => {
    const found = check(gsdPlan({}, Array(300).fill(task({ done: undefined })))).of('task-missing-field')
    expect(found).toHaveLength(findingsPerRule + 1)
    expect(found.at(-1)).toMatchObject({
      severity: 'blocker',
      message: expect.stringContaining('Only the first 50'),
    })
  })

  it('does not let a flood of warnings hide a blocker', () => {
    const { of } = check(gsdPlan({}, [...Array(60).fill(task({}, '')), task({}, 'type="banana"')]))
    expect(of('task-type-unknown').at(-1).severity).toBe('blocker')
  })

  it('says only that a plan past a limit was refused, whatever the settings', () => {
    const report = check(gsdPlan({ notes: 'x'.repeat(70_000) }), { severities: { 'too-large': 'off' } })
    expect(report.brief).toEqual(['blocker too-large'])
    expect(report.dimensions.map(({ outcome }) => outcome)).not.toContain('passed')
  })

  it('asks only for the neighbours that it needs', () => {
    const reads = []
    check(gsdPlan({}, [task({ done: 'SHOP-01 holds' })]), { reads })
    expect(reads).not.toContain('requirements')
    expect(reads).not.toContain('validation')
  })

  it('never throws, keeps ranges inside the text, and has fixes that settle', () => {
    const base = gsdPlan({ wave: '3', depends_on: '[4-2]' }, [task({ files: 'src/b.ts' }), humanCheck])
    const pieces = [
      '\n',
      '---\n',
      ': ',
      '[',
      '"',
      '<task>',
      '</task>',
      '```',
      '\u202E',
      'D-01',
      '- ',
      '<!-- REVIEW:',
      '-->',
    ]
    const edit = fc.tuple(fc.nat(base.length), fc.nat(30), fc.constantFrom('', ...pieces))
    const around = {
      siblings: { '04-02': sibling('02') },
      roadmap: roadmap('SHOP-01'),
      context: context('- **D-01:** Sum'),
      tree: [],
    }
    fc.assert(
      fc.property(fc.array(edit, { maxLength: 4 }), (edits) => {
        let text = edits.reduce(
          (sofar, [at, cut, piece]) => sofar.slice(0, at) + piece + sofar.slice(at + cut),
          base,
        )
        for (const { range } of check(text, around).found)
          expect(0 <= range.from && range.from <= range.to && range.to <= text.length).toBe(true)
        for (let pass = 0, before; pass < 9 && text !== before; pass++)
          [before, text] = [text, check(text, around).fixed()]
        expect(check(text, around).fixed()).toBe(text)
      }),
      { seed: 3, numRuns: 120 },
    )
  })
})

describe('a finding about a whole phase', () => {
  const plans = {
    '04-01': gsdPlan(),
    '04-02': sibling('02', {}, { done: 'SHOP-02 holds' }),
    '04-03': sibling('03'),
  }
  const listing = (options) =>
    Object.keys(plans).filter(
      (id) =>
        check(plans[id], { id, siblings: plans, roadmap: roadmap('SHOP-01, SHOP-02'), ...options }).of(
          'requirement-uncovered',
        ).length,
    )

  it('is listed once, under the plan that fits it', () => expect(listing({})).toEqual(['04-02']))
  it('prefers a live plan', () => expect(listing({ executed: ['04-01', '04-02'] })).toEqual(['04-03']))
  it('is given to any plan that is checked against its whole phase', () =>
    expect(listing({ wholePhase: true })).toHaveLength(3))

  it('fails the dimension in the other plans too', () => {
    const { outcome } = check(plans['04-01'], { siblings: plans, roadmap: roadmap('SHOP-01, SHOP-02') })
    expect(outcome('1')).toMatchObject({ outcome: 'failed', reason: expect.stringContaining('another') })
  })
})

describe('dimension outcomes', () => {
  const outcomes = ({ dimensions }) =>
    dimensions.map(({ dimension, outcome }) => `${dimension} ${outcome}`).join(', ')

  it('pass only what was checked, and give a reason for the rest', () => {
    const report = check(gsdPlan())
    expect(outcomes(report)).toBe(
      'schema passed, code skipped, 1 skipped, 2 passed, 3 passed, 4 skipped, 5 passed, 6 human, 7 skipped, 7b skipped, 7c skipped, ' +
        '8 skipped, 9 skipped, 10 skipped, 11 skipped, 12 skipped, protocol skipped',
    )
    expect(report.dimensions.filter(({ outcome, reason }) => outcome !== 'passed' && !reason)).toEqual([])
  })

  it('leave to a person what a machine cannot decide', () => {
    const { outcome } = check(gsdPlan(), {
      context: context('Nothing'),
      claude: 'Be kind.',
      siblings: { '04-02': sibling('02') },
    })
    expect(['7', '7b', '9', '10'].map((dimension) => outcome(dimension).outcome)).toEqual(
      Array(4).fill('human'),
    )
  })

  it('do not pass a dimension whose rule is switched off', () => {
    expect(check(gsdPlan(), { severities: { 'too-many-tasks': 'off' } }).outcome('5').outcome).toBe('human')
  })

  it('do not pass coverage or order beside a plan that cannot be read', () => {
    const { outcome, found } = check(gsdPlan(), {
      siblings: { '04-02': undefined },
      roadmap: roadmap('SHOP-01, SHOP-02'),
    })
    expect([outcome('1').outcome, outcome('3').outcome, found]).toEqual(['skipped', 'human', []])
  })
})

describe('compatibleFixes', () => {
  const fixOf = (...changes) => ({
    fix: { title: '', changes: changes.map(([from, to, insert]) => ({ from, to, insert })) },
  })

  it('takes a fix whole or not at all', () => {
    expect(compatibleFixes([fixOf([2, 6, 'a']), fixOf([0, 1, 'b'], [4, 8, 'c']), {}])).toEqual([
      { from: 2, to: 6, insert: 'a' },
    ])
  })

  it('makes a shared fix once, and keeps different insertions at one place', () => {
    const changes = compatibleFixes([fixOf([3, 3, 'a']), fixOf([3, 3, 'a']), fixOf([3, 3, 'b'])])
    expect(changes.map(({ insert }) => insert)).toEqual(['a', 'b'])
  })
})
