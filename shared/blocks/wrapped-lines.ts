/** The lengths at which people and agents wrap prose. */
const isFull = (line: string) => line.length >= 60 && line.length <= 130

/** Code that is written without a fence keeps its lines: after a comment, the next line would read as more of it. */
const isCode = (line: string) => /^\s*(?:\/\/|#|\$ )|\s(?:\/\/|#) |[{}]$/.test(line)

/** Two spaces or a backslash ask for a break, and a label such as `Expected:` starts a line of its own. */
const mayJoin = (line: string, next: string) =>
  isFull(line) &&
  !isCode(line) &&
  !isCode(next) &&
  !/(?: {2}|\\|<br ?\/?>)$/.test(line) &&
  !/^\s*(?:[*_]*\p{Lu}[\p{L} ]{0,24}[*_]*:|[|@]|\[\^)/u.test(next)

/**
 * The indexes of a paragraph's lines that only go on with the line above. Prose that was wrapped for another width would
 * be ragged at this one. A paragraph counts as wrapped when one of its full lines ends in mid-sentence.
 */
export function continuedLines(lines: string[]): number[] {
  const joinable = lines.flatMap((line, index) =>
    index > 0 && mayJoin(lines[index - 1] ?? '', line) ? index : [],
  )
  const inSentence = (index: number) =>
    /^[\s>]*\p{Ll}+\b(?![/_(]|\.\w)/u.test(lines[index] ?? '') ||
    /(?:,| \p{Ll}{1,4})$/u.test(lines[index - 1] ?? '')
  return joinable.some(inSentence) ? joinable : []
}
