// Counts the warnings about the code, and prints a seeded sample of them to label against the checkouts.
// npx tsx tests/audit/code-warnings.ts <cases.tsv> <checkouts> [sample size] [seed]
import { casesIn } from './code-cases'
import { seededOrder } from './rule-corpus'

const [cases, checkouts, size = '100', seed = '1'] = process.argv.slice(2)
if (!checkouts) throw new Error('Give the list of cases and the folder of checkouts.')

const plans = []
for (const { id, check } of casesIn(cases, checkouts)) {
  const { text, code, warnings } = await check()
  const lines = text.split('\n')
  const own = warnings.filter(({ dimension }) => dimension === 'code')
  plans.push({ code, warnings: own.map((each) => ({ ...each, id, says: lines[each.line - 1].trim() })) })
}

const all = plans.flatMap(({ warnings }) => warnings)
const sample = new Set(
  seededOrder(all, ({ id, line, rule }) => `${seed} ${id} ${line} ${rule}`).slice(0, Number(size)),
)
for (const { id, line, rule, message, evidence, says } of all.filter((each) => sample.has(each)))
  console.log(
    `${id}:${line} ${rule}: ${message}\n  ${evidence?.startsWith('The plan says') || !evidence ? '' : `${evidence} `}> ${says.slice(0, 240)}`,
  )

const counts = plans.map(({ warnings }) => warnings.length).sort((a, b) => a - b)
const median = counts[Math.floor(counts.length / 2)]
console.log(
  `\n${plans.length} plans, of which ${plans.filter(({ code }) => !code?.tally).length} were not checked against the code`,
)
console.log(`${all.length} warnings: median ${median} a plan, most ${counts.at(-1)}`)
for (const rule of new Set(all.map((each) => each.rule)))
  console.log(`${rule}\t${all.filter((each) => each.rule === rule).length}`)
for (const standing of ['found', 'new', 'wrong', 'unchecked'])
  console.log(
    `references ${standing}\t${plans.reduce((sum, { code }) => sum + (code?.tally?.[standing] ?? 0), 0)}`,
  )
process.exitCode = median > 1 ? 1 : 0
