// Lists what the cards of real plans would show with a raw `**` outside code, or as a label with nothing after it.
// Usage: npx tsx tests/audit/cards.ts <folder>
import { parsePlan } from '#shared/plan/parse'
import { cardTitle, cardValue, isCode, isOnCard } from '../../renderer/steps/card-text'
import { piecesOf } from '../../renderer/ui/markdown/pieces'
import { plansIn } from './plans-in'

const outsideCode = (piece) =>
  typeof piece === 'string' ? piece : piece.tag === 'code' ? 'code' : piece.children.map(outsideCode).join('')

const counts = { texts: 0, asterisks: 0, labels: 0 }
for (const { name, text } of plansIn(process.argv[2])) {
  const plan = parsePlan(text)
  const steps = [...plan.levels.flatMap(({ id }) => parsePlan(text, { level: id }).steps), ...plan.steps]
  const titles = steps.flatMap((step) => [step, ...step.substeps]).map((step) => cardTitle(step, text))
  const fields = [...plan.overview, ...steps.flatMap(({ fields }) => fields.filter(isOnCard))]
  for (const written of new Set([...titles, ...fields.filter((field) => !isCode(field)).map(cardValue)])) {
    const shown = piecesOf(written).map(outsideCode).join('')
    // Beside a slash they are a glob's, which must show.
    const fault = /(?<![/*])\*\*(?![/*])/.test(shown)
      ? 'asterisks'
      : /^[^\n]{0,30}[:：]\s*$|^\s*$/.test(shown) && 'labels'
    counts.texts++
    if (!fault) continue
    counts[fault]++
    console.log(fault, name, JSON.stringify(shown.slice(Math.max(0, shown.indexOf('**') - 60)).slice(0, 140)))
  }
}
console.log(counts)
