// Meddles with real plans in Review mode, and counts the changes that reach the host or the file.
// Usage: npx tsx tests/audit/review-mode.ts <folder> [plans] [actions on each] [seed]
import { expect, launchApp } from '../support/e2e'
import { meddle } from '../support/meddling'
import { createSandbox, openPlan } from '../support/sandbox'
import { seeded } from '../support/seeded'
import { switchTo } from '../support/window'
import { plansIn } from './plans-in'

const [folder, plans = 12, actions = 300, seed = 1] = process.argv.slice(2)
const { pick } = seeded(Number(seed))
const all = plansIn(folder)
/** In turn, so that each way of drawing is met. */
const kinds = [/^<task /m, /^\|[ :|-]+\|$/m, /^\s*- \[[ x]\]/m, /^```mermaid/m]
  .map((sign) => all.filter(({ text }) => sign.test(text)))
  .filter((found) => found.length > 0)

let changed = 0
for (let index = 0; index < Number(plans); index++) {
  const { name, text } = pick(kinds[index % kinds.length])
  const box = createSandbox()
  try {
    const path = box.write('plans/01-01-PLAN.md', text)
    const { window } = await launchApp(box, path)
    const errors = []
    window.on('pageerror', ({ message }) => errors.push(message))
    const editor = window.getByRole('textbox', { name: 'Plan text' })
    const live = await openPlan(box.connect(), path)
    const mark = 'The end of the audit'
    async function append(words) {
      await switchTo(window, 'Source')
      await editor.press('ControlOrMeta+End')
      await window.keyboard.insertText(words)
      await expect.poll(() => box.read(path), { timeout: 30_000 }).toContain(words)
      await switchTo(window, 'Review')
    }
    // The first edit gives undo something to take back. The last shows that all before it has reached the file.
    await append('\nThe start of the audit\n')
    const before = box.read(path)
    let changes = -1
    live.text.observe(() => changes++)
    await editor.press('ControlOrMeta+Home')
    await meddle(window, Number(seed) * 1000 + index, Number(actions))
    await append(mark)
    await expect.poll(() => live.text.toJSON()).toContain(mark)
    const intact = changes === 0 && box.read(path) === before + mark
    if (!intact) changed++
    console.log(intact ? 'intact ' : `CHANGED ${changes} times`, name, ...new Set(errors))
  } finally {
    await box.close()
  }
}
console.log(`${changed} of ${plans} plans changed under ${actions} random actions each.`)
process.exitCode = changed > 0 ? 1 : 0
