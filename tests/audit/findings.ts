// Counts each rule's findings on a corpus, or prints a seeded sample of some rules' findings to judge.
// npx tsx tests/audit/findings.ts <corpus> [rule,rule…] [sample size] [seed]
import { relative } from 'node:path'
import { rules } from '#shared/checks/rules'
import { positionsIn } from '#shared/plan/text'
import { corpusPlans, seededOrder } from './rule-corpus'

const [corpus, wanted, size = '20', seed = '1'] = process.argv.slice(2)
if (!corpus) throw new Error('Give the corpus folder.')

const plans = corpusPlans(corpus)
const findings = plans.flatMap(({ checker, path }) => {
  const { plan, report } = checker.check(path)
  return report.diagnostics.map((diagnostic) => ({ ...diagnostic, plan, path: relative(corpus, path) }))
})

function printCounts() {
  console.log(`${plans.length} plans\nrule\tblockers\twarnings\tnotes\tplans`)
  for (const { id } of rules) {
    const own = findings.filter(({ rule }) => rule === id)
    const counts = ['blocker', 'warning', 'info'].map(
      (level) => own.filter(({ severity }) => severity === level).length,
    )
    console.log([id, ...counts, new Set(own.map(({ path }) => path)).size].join('\t'))
  }
  const prose = findings.filter(({ plan, severity }) => plan.dialect === 'markdown' && severity === 'blocker')
  console.log(`Blockers in prose plans: ${prose.length}`)
}

function printSample(id, level) {
  const own = findings.filter(({ rule, severity }) => rule === id && severity === level)
  if (own.length) console.log(`\n## ${id}: ${level}, ${Math.min(own.length, Number(size))} of ${own.length}`)
  const sample = seededOrder(own, ({ path, range, message }) => `${seed} ${path} ${range.from} ${message}`)
  for (const { plan, path, range, message, evidence } of sample.slice(0, Number(size))) {
    const { line, column } = positionsIn(plan.text)(range.from)
    const source = plan.text.slice(range.from - Math.min(column - 1, 60), range.from + 120)
    console.log(`${path}:${line}\n  ${message} ${evidence ?? ''}\n  > ${source.replace(/\s*\n\s*/g, ' ⏎ ')}`)
  }
}

if (!wanted) printCounts()
for (const id of wanted?.split(',') ?? []) for (const level of ['blocker', 'warning']) printSample(id, level)
