const strokes = /[\u2500-\u257F]|[+|]--|--[+|]/

/** A wider drawing could not be read in type that is small enough to fit. */
const mostColumns = 140

/** How many columns a block of code takes, if it is a drawing in characters, which wrapping would ruin. Otherwise 0. */
export function drawingColumns(language: string, code: string): number {
  if (!/^(?:|text|txt|plain|plaintext|ascii)$/.test(language) || !strokes.test(code)) return 0
  const columns = code.split('\n').reduce((most, line) => Math.max(most, line.length), 0)
  return columns <= mostColumns ? columns : 0
}
