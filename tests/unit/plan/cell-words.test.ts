import { expect, test } from 'vitest'
import { withCellBars } from '#shared/plan/edit/cell-words'
import { parsePlan } from '#shared/plan/parse'

const head = '| a | b |\n|---|---|\n'

test.each([
  [`${head}| 1 | 2 |\n| «3» | 4 |\n`, 'x \\| y \\| z'],
  ['| «a» | b |\n|---|---|\n', 'x \\| y \\| z'],
  [`${head}| «1 | 2» |\n`, 'x | y \\| z'],
  [`\`\`\`\n${head}| «1» | 2 |\n\`\`\`\n`, 'x | y \\| z'],
  [`${head}\nRun «ls» | wc\n`, 'x | y \\| z'],
])('words for %j are written as %j', (marked, expected) => {
  const range = { from: marked.indexOf('«'), to: marked.indexOf('»') - 1 }
  expect(withCellBars(parsePlan(marked.replace(/[«»]/g, '')), range, 'x | y \\| z')).toBe(expected)
})
