// Usage: npx tsx tests/audit/anchors.ts <folder of plans> [rewrites of each kind] [first seed]
import { rewrites, tryRewrite } from '../support/rewrites'
import { plansIn } from './plans-in'

const [folder, count = '400', firstSeed = '0'] = process.argv.slice(2)
if (!folder) throw new Error('Name a folder of plans.')

const plans = plansIn(folder)

const kinds = [
  ...Object.keys(rewrites).map((kind) => [kind]),
  ['reorder', 'reword', 'rewrap'],
  ['remove', 'reword'],
]
const rows = kinds.map((kind, index) => {
  const row = { rewrite: kind.join(' + '), anchors: 0, wrong: 0, survived: 0, attached: 0 }
  for (let run = 0; run < Number(count); run++) {
    const seed = Number(firstSeed) + index * Number(count) + run
    const { name, text } = plans[(seed * 7919) % plans.length]
    for (const { survives, outcome, target } of tryRewrite(text, kind, seed)) {
      row.anchors++
      if (survives) row.survived++
      if (survives && outcome === 'right') row.attached++
      if (outcome !== 'wrong') continue
      row.wrong++
      console.log(
        `Wrong: ${name}, ${row.rewrite}, seed ${seed}: ${JSON.stringify((target.anchor ?? target.step.anchor).quote)}`,
      )
    }
  }
  return row
})

console.log(`${kinds.length * Number(count)} rewrites, drawn from ${plans.length} plans`)
console.table(rows.map((row) => ({ ...row, share: `${((100 * row.attached) / row.survived).toFixed(1)}%` })))
process.exitCode = rows.some(({ wrong, attached, survived }) => wrong > 0 || attached < 0.95 * survived)
  ? 1
  : 0
