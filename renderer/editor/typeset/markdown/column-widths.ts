/** A path or name that is longer may be broken at `wordBreaks`. */
export const longWord = /[!-~]{14,}/g
export const wordBreaks = /(?<=\w[/_,(]|[a-z]{3}\.)(?=[\w.[({@])/g

const wide = /[\u2190-\u2BFF\u2E80-\uD7AF\uFF00-\uFF60]/g

/** With more columns, a table is set in smaller type and with less padding. */
const mostRoomy = 4

/** In pixels: the text at its widest. A table that needs more always scrolls. */
const widestPage = 860

/** In pixels, and rather too many than too few. A word may be code, whose letters are all as wide. */
function widthOf(text: string) {
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0
  const letters = text.length - count(/\*\*/g) * 2
  const prose =
    letters * 8.2 + count(/[A-Z]/g) * 1.6 + count(/[mwMW@%]/g) * 4 - count(/[ijlftr .,:;/`()'-]/g) * 3.4
  return Math.max(prose, /[`/_]/.test(text) ? letters * 7 : 0) + count(wide) * 6
}

const widest = (texts: string[]) => texts.reduce((most, text) => Math.max(most, widthOf(text)), 0)

/** What a column needs to break no word but a path, to break nothing, and to wrap nothing. */
function needsOf(cells: string[], dense: boolean) {
  const words = cells.flatMap((cell) => cell.split(/<br ?\/?>|[\s\u2E80-\u9FFF\uFF00-\uFF60]/))
  const pieces = words.flatMap((word) => (word.length >= 14 ? word.split(wordBreaks) : word))
  const all = Math.min(widest(cells.flatMap((cell) => cell.split(/<br ?\/?>/))), 900)
  const least = Math.max(Math.min(widest(pieces), 260), Math.min(all, all > 400 ? 130 : 48), 8)
  const unbroken = Math.max(Math.min(widest(words), 400), Math.min(all, all > 400 ? 320 : 110), least)
  // Rounded, so that most keys leave the columns where they are.
  const pixels = (width: number) => Math.ceil((width * (dense ? 0.93 : 1)) / 4) * 4 + (dense ? 17 : 25)
  return { least: pixels(least), unbroken: pixels(unbroken), all: pixels(Math.max(all, unbroken)) }
}

/**
 * The widths of a table's columns as CSS, and the least that they take together. Rows are separate lines, so the browser
 * cannot share out the room. Each column's needs are met in turn, as far as the room goes, and the rest is spread.
 */
export function columnWidths(columns: string[][]) {
  const dense = columns.length > mostRoomy
  const tightest = columns.map((cells) => needsOf(cells, dense))
  // Squeezing the sentences of a table that scrolls anyway would only make its rows tall.
  const scrolls = tightest.reduce((sum, { least }) => sum + least, 0) > widestPage
  const needs = scrolls ? tightest.map((need) => ({ ...need, least: need.unbroken })) : tightest
  type Need = keyof (typeof needs)[number]
  const total = (need: Need) => needs.reduce((sum, column) => sum + column[need], 0)
  const [least, unbroken, all] = [total('least'), total('unbroken'), total('all')]
  const step = (gain: number, from: number, to: number) =>
    gain > 0 ? ` + clamp(0px, (100% - ${from}px) * ${(gain / (to - from)).toFixed(4)}, ${gain}px)` : ''
  const widths = needs.map(
    (column) =>
      `calc(${column.least}px${step(column.unbroken - column.least, least, unbroken)}` +
      `${step(column.all - column.unbroken, unbroken, all)}` +
      ` + max(0px, (100% - ${all}px) * ${(column.all / all).toFixed(4)}))`,
  )
  return { widths, least, dense }
}
