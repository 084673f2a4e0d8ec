import { expect, it } from 'vitest'
import { checkAlone } from '../fixture'

const stepsOn = (files, steps = files) =>
  Array.from(
    { length: steps },
    (_, index) => `[${index + 1}] Add a guard → src/part${index % files}.ts`,
  ).join('\n')

const plan = ({
  files = 2,
  risk = 'LOW',
  kill = '',
  steps = stepsOn(files),
  tail = '## Out of scope\n- The UI\n\n## Risks\n- Slow start\n',
}) =>
  `# Plan: guards\n\n**Files:** ${files} files | **Risk:** ${risk} | **Time:** ~20 min\n\n${kill && `## Kill Condition\n> ${kill}\n\n`}## Steps\n${steps}\n\n${tail}`

const brief = (parts) => checkAlone(plan(parts)).brief

it('passes a complete plan, in English or Russian', () => {
  expect(checkAlone(plan({})).outcome('protocol').outcome).toBe('passed')
  const russian =
    '# План: защита\n\n**Файлы:** 1 файл | **Риск:** LOW | **Время:** ~5 мин\n\n[1] Добавить проверку в gate.py\n[2] Запустить тесты\n\n## Что НЕ входит\n- UI\n\n## Риски\n- Задержка\n'
  expect(checkAlone(russian).found).toEqual([])
})

it('blocks without a kill condition at 5 files or HIGH risk', () => {
  const blocks = (parts) => brief(parts).includes('blocker kill-condition-missing')
  expect(
    [{ files: 4 }, { risk: 'MEDIUM' }, { files: 5, kill: 'It has failed if a test breaks.' }].map(blocks),
  ).toEqual([false, false, false])
  expect(
    [
      { files: 5 },
      { risk: 'HIGH' },
      { steps: stepsOn(5) },
      { risk: 'HIGH', kill: 'It has failed if ______.' },
    ].map(blocks),
  ).toEqual([true, true, true, true])
})

it('warns without boundaries and risks', () => {
  expect(brief({ tail: '' })).toEqual(['warning boundaries-missing', 'warning risks-missing'])
})

it.each(['scary', 'LOW/MEDIUM/HIGH'])('warns of the risk %s', (risk) =>
  expect(brief({ risk })).toEqual(['warning header-incomplete']),
)

it('mends a file count that disagrees with the steps', () => {
  const report = checkAlone(plan({ files: 1, steps: stepsOn(2) }))
  expect([report.brief, report.fixed()]).toEqual([['warning file-count-mismatch'], plan({})])
  expect(brief({ steps: stepsOn(1) })).toEqual(['warning file-count-mismatch'])
  expect(brief({ steps: `${stepsOn(1)}\n[2] Rename getTotal()` })).toEqual([])
})

it('renumbers the steps', () => {
  const report = checkAlone(plan({ steps: stepsOn(2, 3).replace('[2]', '[7]').replace('[3]', '[7]') }))
  expect([report.brief, report.fixed()]).toEqual([['warning step-numbering'], plan({ steps: stepsOn(2, 3) })])
})

it('asks for a split at 10 steps', () => {
  expect([brief({ steps: stepsOn(2, 9) }), brief({ steps: stepsOn(2, 10) })]).toEqual([
    [],
    ['warning too-many-steps'],
  ])
})

it.each([
  [3, 3],
  [9, 5],
  [10, 10],
  [25, 20],
])('notes that %i files pass %i', (files, milestone) => {
  expect(checkAlone(plan({ files })).of('file-milestone')).toMatchObject([
    { severity: 'info', message: expect.stringContaining(`${milestone} or more`) },
  ])
})

it('wants two concrete steps for each vague one', () => {
  expect(brief({ steps: `${stepsOn(2)}\n[3] Improve things` })).toEqual([])
  const report = checkAlone(plan({ steps: `${stepsOn(2)}\n[3] Improve things\n[4] Улучшить код` }))
  expect(report.found).toMatchObject([
    { rule: 'signal-to-noise', evidence: expect.stringContaining('2 of 4') },
  ])
})

it('holds a prose plan to the protocol only by setting', () => {
  const text = '# Guards\n\n## Steps\n1. Edit `a.ts`\n2. Edit `b.ts`\n'
  expect(checkAlone(text).found).toEqual([])
  expect(checkAlone(text, { protocolForProse: true }).brief).toContain('warning risks-missing')
})
