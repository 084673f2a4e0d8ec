// Usage: npx tsx tests/audit/exports.ts <folder of plans>
import { written } from '#shared/export/page/context'
import { planHtml } from '#shared/export/page/plan'
import { parsePlan } from '#shared/plan/parse'
import { firstLostWord } from '../support/exported-page'
import { plansIn } from './plans-in'

const [folder] = process.argv.slice(2)
if (!folder) throw new Error('Name a folder of plans.')

const plans = plansIn(folder)
let losing = 0
for (const { name, text } of plans) {
  const html = await written({ id: 'plan', image: () => undefined }, (context) =>
    planHtml(parsePlan(text), context),
  )
  const lost = firstLostWord(text, html)
  if (lost === undefined) continue
  losing++
  console.log(`${name} loses “${lost}”, or a word shortly before it.`)
}
console.log(`${losing} of ${plans.length} exported plans lose a word.`)
process.exitCode = losing > 0 ? 1 : 0
