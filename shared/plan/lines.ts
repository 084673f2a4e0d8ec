import type { Located, Range } from './text'

export const lineStart = (text: string, offset: number) =>
  offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset)
  return end === -1 ? text.length : end
}

/** No-break and ideographic spaces count: they arrive by pasting and from input methods. */
const isSpace = (code: number) => code === 32 || code === 9 || code === 0xa0 || code === 0x3000
const isBlank = (code: number) => code === 10 || isSpace(code)

export function skipSpaces(text: string, offset: number): number {
  while (isSpace(text.charCodeAt(offset))) offset++
  return offset
}

export function skipSpacesBack(text: string, offset: number): number {
  while (isSpace(text.charCodeAt(offset - 1))) offset--
  return offset
}

export function opensLine(text: string, offset: number): boolean {
  const start = skipSpacesBack(text, offset)
  return start === 0 || text[start - 1] === '\n'
}

export function endsLine(text: string, offset: number): boolean {
  const end = skipSpaces(text, offset)
  return end === text.length || text[end] === '\n'
}

/** Without the spaces and line breaks at either end. */
export function trimmed(text: string, { from, to }: Range): Range {
  while (to > from && isBlank(text.charCodeAt(to - 1))) to--
  while (from < to && isBlank(text.charCodeAt(from))) from++
  return { from, to }
}

export function located(text: string, span: Range): Located {
  const range = trimmed(text, span)
  return { value: text.slice(range.from, range.to), range }
}

/** Widened over the spaces between it and the edges of its lines. Other text on those lines stays outside. */
export const wholeLines = (text: string, { from, to }: Range): Range => ({
  from: opensLine(text, from) ? skipSpacesBack(text, from) : from,
  to: endsLine(text, to) ? skipSpaces(text, to) : to,
})

export function linesIn(text: string, range: Range): Range[] {
  const lines: Range[] = []
  for (let from = range.from; from < range.to;) {
    const to = Math.min(lineEnd(text, from), range.to)
    lines.push({ from, to })
    from = to + 1
  }
  return lines
}

export const oneLine = (value: string) => value.replace(/\s+/g, ' ').trim()

/** Latin and Cyrillic letters, for a character class. `\p{L}` is slow to compile where case is ignored. */
export const letters = 'A-Za-zÀ-ÖØ-öø-ɏЀ-ӿ'
