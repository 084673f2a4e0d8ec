// Counts the labelled mechanical mistakes that get a warning at their line. It fails below 70%.
// npx tsx tests/audit/code-mistakes.ts <cases.tsv> <checkouts> <mistakes.tsv>
import { casesIn, rowsOf } from './code-cases'

const [cases, checkouts, file] = process.argv.slice(2)
if (!file) throw new Error('Give the list of cases, the folder of checkouts and the list of mistakes.')

const mistakes = rowsOf(file).filter(({ mechanical }) => mechanical === 'yes')
const results = []
for (const { id, check } of casesIn(cases, checkouts)) {
  const own = mistakes.filter((mistake) => mistake.id === id)
  const warnings = own.length ? (await check()).warnings : []
  for (const { line, kind, claim } of own) {
    const there = warnings.filter((each) => each.line <= Number(line) && Number(line) <= each.lastLine)
    results.push(there.length > 0)
    // The rules are printed, so that a warning which is there by chance can be told from one about the mistake.
    console.log(
      [`${id}:${line}`, kind, there.map(({ rule }) => rule).join(' ') || 'MISSED', claim].join('\t'),
    )
  }
}
const found = results.filter(Boolean).length
console.log(`${found} of ${results.length} mechanical mistakes have a warning at their line`)
process.exitCode = found >= results.length * 0.7 ? 0 : 1
