// Opens each plan under a folder in the real window, and checks that nothing but markup is missing from the page.
// Usage: npm run build && npx tsx tests/audit/drawn.ts <folder> [number of hostile plans]
import { expect, launchApp } from '../support/e2e'
import { createSandbox } from '../support/sandbox'
import { marksLost, wordsLost } from './drawn-oracle'
import { drawnIn } from './drawn-page'
import { hostileMarkdown } from './hostile-markdown'
import { plansIn } from './plans-in'

const [folder, hostile = '0'] = process.argv.slice(2)
const plans = [
  ...plansIn(folder),
  ...Array.from({ length: Number(hostile) }, (_, seed) => ({
    name: `seed ${seed}`,
    text: hostileMarkdown(seed),
  })),
]

const openText = `document.querySelector('.plan-editor .cm-content')?.cmTile.root.view.state.doc.toString()`

const box = createSandbox()
const total = { plans: 0, characters: 0, folded: 0, linesWithLostWords: 0, blocksWithLostMarks: 0 }
try {
  const { app, window } = await launchApp(box, box.write('plans/first.md', '# First\n'))
  await window.locator('.cm-content').waitFor()
  for (const [index, { name, text }] of plans.entries()) {
    const path = box.write(`plans/${index}.md`, text)
    await app.evaluate(
      ({ BrowserWindow }, file) => BrowserWindow.getAllWindows()[0].webContents.send('open', file),
      path,
    )
    await expect
      .poll(async () => (await window.evaluate(openText)) === text, { intervals: [40], timeout: 60_000 })
      .toBe(true)
    const { drawn, folded } = await drawnIn(window)
    const words = wordsLost(text, drawn)
    // Two parsers need not agree on which stars pair up in random text.
    const marks = name.startsWith('seed ') ? [] : marksLost(text, drawn)
    const lines = text.split('\n')
    for (const line of words) console.log(`Words lost: ${name}:${line}: ${lines[line - 1].slice(0, 160)}`)
    for (const line of marks) console.log(`Marks lost: ${name}:${line}: ${lines[line - 1].slice(0, 160)}`)
    total.plans++
    total.characters += text.length
    total.folded += folded
    total.linesWithLostWords += words.length
    total.blocksWithLostMarks += marks.length
  }
} finally {
  await box.close()
}
console.table(total)
process.exit(total.linesWithLostWords > 0 ? 1 : 0)
