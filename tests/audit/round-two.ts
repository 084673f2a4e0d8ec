// Usage: npx tsx tests/audit/round-two.ts <folder of plans> [revisions] [first seed]
import { parsePlan } from '#shared/plan/parse'
import { answers, tryRevision } from '../support/revisions'
import { plansIn } from './plans-in'

const [folder, count = '3000', firstSeed = '0'] = process.argv.slice(2)
if (!folder) throw new Error('Name a folder of plans.')

const plans = plansIn(folder).filter(({ text }) => parsePlan(text).steps.length > 2)
const rows = Object.fromEntries(answers.map((answer) => [answer, { met: 0, judge: 0, untouched: 0 }]))
const unasked = { changes: 0, flagged: 0, 'shown as asked': 0 }
let skipped = 0
for (let seed = Number(firstSeed); seed < Number(firstSeed) + Number(count); seed++) {
  const { name, text } = plans[(seed * 7919) % plans.length]
  const result = tryRevision(text, seed)
  if (!result) skipped++
  for (const { kind, answer, outcome } of result?.requests ?? []) {
    rows[answer][outcome]++
    if ((outcome === 'met') !== answer.startsWith('exact'))
      console.log(
        `${outcome === 'met' ? 'Wrongly met' : 'Missed'}: ${name}, seed ${seed}: ${[kind, answer, outcome].join(', ')}`,
      )
  }
  for (const { asAsked, flagged } of result?.slipped ?? []) {
    unasked.changes++
    if (flagged) unasked.flagged++
    if (asAsked) unasked['shown as asked']++
    if (asAsked || !flagged) console.log(`Unasked change not flagged: ${name}, seed ${seed}`)
  }
}

const sum = (exact, outcomes) =>
  answers
    .filter((answer) => answer.startsWith('exact') === exact)
    .reduce((total, answer) => total + outcomes.reduce((part, outcome) => part + rows[answer][outcome], 0), 0)
const share = sum(true, ['met']) / sum(true, ['met', 'judge', 'untouched'])
console.log(
  `${count} revisions, drawn from ${plans.length} plans; ${skipped} left out, as rewording changed their steps`,
)
console.table(rows)
console.table({ unasked })
console.log(`${(100 * share).toFixed(2)}% of exact answers are met, and ${sum(false, ['met'])} others.`)
const fine =
  share >= 0.99 &&
  sum(false, ['met']) === 0 &&
  unasked.flagged === unasked.changes &&
  !unasked['shown as asked']
process.exitCode = fine ? 0 : 1
