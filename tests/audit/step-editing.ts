// Usage: npx tsx tests/audit/step-editing.ts CORPUS
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parsePlan } from '#shared/plan/parse'
import { normalise } from '#shared/plan/text'
import { fieldOutcomes, moveOutcomes } from '../unit/plan/editing-oracle'

const [corpus] = process.argv.slice(2)
if (!corpus) throw new Error('Give the corpus folder: it holds gsd/ and markdown/.')

const plansIn = (folder: string, name: RegExp, dialect?: 'gsd') =>
  readdirSync(join(corpus, folder), { recursive: true, encoding: 'utf8' })
    .filter((path) => name.test(path))
    .sort()
    .map((path) => {
      const read = (text: string) => parsePlan(text, { dialect })
      return { path, read, text: normalise(readFileSync(join(corpus, folder, path), 'utf8')) }
    })
const plans = [
  ...plansIn('gsd', /[/-]PLAN(?:-(?!REVIEW)[^/]*)?\.md$/, 'gsd'),
  ...plansIn('markdown', /\.md$/),
]
console.log(`${plans.length} plans`)

for (const [subject, outcomesOf] of Object.entries({ Moves: moveOutcomes, Fields: fieldOutcomes })) {
  const counts = new Map<string, number>()
  for (const [seed, { path, read, text }] of plans.entries())
    for (const { what, outcome, fault } of outcomesOf(text, read, seed)) {
      counts.set(fault ? 'FAULT' : outcome, (counts.get(fault ? 'FAULT' : outcome) ?? 0) + 1)
      if (fault) console.log(`  ${path}, ${what}: ${fault}`)
      if (fault) process.exitCode = 1
    }
  console.log(`${subject}: ${[...counts].map(([outcome, count]) => `${count} ${outcome}`).join(', ')}`)
}
