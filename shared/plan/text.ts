import { lastPassing } from './sorted'

/** UTF-16 offsets into a plan's text, which has LF line ends and no byte order mark. */
export interface Range {
  from: number
  to: number
}

/** A value and the place where it is written. */
export interface Located {
  value: string
  range: Range
}

/** In a list of changes, every range refers to the text before any of them, and none overlap. */
export interface TextChange extends Range {
  insert: string
}

export const replace = ({ from, to }: Range, insert: string): TextChange => ({ from, to, insert })

export const insertAt = (offset: number, insert: string): TextChange => ({ from: offset, to: offset, insert })

/** Changes in text order. Insertions at one offset keep their order and precede a replacement there. */
export const inTextOrder = (changes: readonly TextChange[]) =>
  changes.toSorted((a, b) => a.from - b.from || a.to - b.to)

export function applyChanges(text: string, changes: readonly TextChange[]): string {
  let result = ''
  let done = 0
  for (const change of inTextOrder(changes)) {
    if (change.from < done) throw new RangeError(`Two changes overlap at offset ${change.from}.`)
    result += text.slice(done, change.from) + change.insert
    done = change.to
  }
  return result + text.slice(done)
}

/** A file's characters as the parser and the editor see them. CodeMirror counts CRLF as one, Yjs as two. */
export const normalise = (source: string) =>
  source
    .replace(/^\uFEFF/, '')
    .replaceAll('\r\n', '\n')
    .replaceAll('\r', '\n')

/** Both count from 1. */
export interface Position {
  line: number
  column: number
}

/** Indexes the lines once, and returns a look-up from offset to position. */
export function positionsIn(text: string): (offset: number) => Position {
  const starts = [0]
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) starts.push(at + 1)
  return (offset) => {
    const index = Math.max(
      0,
      lastPassing(starts, (start) => start <= offset),
    )
    return { line: index + 1, column: offset - (starts[index] ?? 0) + 1 }
  }
}

/** Each change, with the range that its new words have once all are made. */
export function landed<Change extends TextChange>(changes: Change[]): Change[] {
  let shift = 0
  return changes.map((change) => {
    const from = change.from + shift
    shift += change.insert.length - (change.to - change.from)
    return { ...change, from, to: from + change.insert.length }
  })
}
