import type { Range } from '../text'

/** A cell takes in the bar that opens it, and the last one the bar that closes the row. */
export interface Cell extends Range {
  /** What lies between its bars. */
  inside: Range
  /** The same without the padding. In an empty cell, it is where typing goes. */
  words: Range
}

/** More could not be read side by side. */
const mostColumns = 60

const barsIn = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].filter(([found]) => found === '|').map(({ index }) => index)

function cellsBetween(text: string, bars: number[], most: number): Cell[] {
  const opens = bars[0] === text.length - text.trimStart().length
  const closes = bars.length > (opens ? 1 : 0) && bars.at(-1) === text.trimEnd().length - 1
  const between = bars.slice(opens ? 1 : 0, closes ? -1 : undefined).slice(0, most - 1)
  return [opens ? (bars[0] ?? 0) : -1, ...between].map((bar, index) => {
    const next = between[index]
    const inside = { from: bar + 1, to: next ?? (closes ? (bars.at(-1) ?? 0) : text.length) }
    let { from, to } = inside
    while (to > from && text[to - 1] === ' ') to--
    while (from < to && text[from] === ' ') from++
    if (from === to) from = to = Math.min(inside.from + 1, inside.to)
    return { from: index === 0 ? 0 : bar, to: next ?? text.length, inside, words: { from, to } }
  })
}

/**
 * A row's cells, by offsets into its text. GitHub drops the cells beyond the header's. Here they stay in the last one,
 * bars and all, unless the extra bars are those of code such as `a | b`.
 */
export function cellsOf(text: string, columns = Infinity): Cell[] {
  const cells = cellsBetween(text, barsIn(text, /\\\||\|/g), Infinity)
  return cells.length <= columns ? cells : cellsBetween(text, barsIn(text, /`[^`]*`|\\\||\|/g), columns)
}

/** How each column is aligned, if a line is the row of dashes under a header. */
export function alignmentsOf(text: string) {
  if (!/^[ \t|:-]+$/.test(text) || !text.includes('|')) return undefined
  const dashes = cellsOf(text).map(({ words }) => text.slice(words.from, words.to))
  if (dashes.length > mostColumns || !dashes.every((cell) => /^:?-+:?$/.test(cell))) return undefined
  return dashes.map((cell) => (cell.endsWith(':') ? (cell.startsWith(':') ? 'center' : 'end') : 'start'))
}

/** Whether some words are a header: the line below has as many cells of dashes, in as many quotes. */
export function isTableStart(words: string, quotes: number, below: string) {
  if (!words.includes('|')) return false
  const [marks = ''] = /^[\s>]*/.exec(below) ?? []
  if (marks.split('>').length - 1 !== quotes) return false
  const columns = alignmentsOf(below.slice(marks.length))?.length
  return columns !== undefined && cellsOf(words).length === columns
}
