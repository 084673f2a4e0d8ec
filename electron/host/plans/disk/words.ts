import { lineEnd } from '#shared/plan/lines'
import type { Range } from '#shared/plan/text'

export const hasWord = /[\p{L}\p{N}]/u

export const wordsIn = (text: string) => text.match(/[\p{L}\p{N}]+/gu) ?? []

export const withoutSpace = (text: string) => text.replace(/\s+/g, '')

/** Whether two texts differ in more than white space. */
export const differs = (one: string, other: string) => withoutSpace(one) !== withoutSpace(other)

export const runTogether = (first: string, second: string) =>
  /^\S\S$/.test(first.slice(-1) + second.slice(0, 1))

/** The share of a text's words that another has too. A text with no words goes by its other characters. */
export function shareIn(text: string, other: string): number {
  const split = hasWord.test(text) ? wordsIn : (each: string) => each.match(/\S/g) ?? []
  const [own, others] = [split(text), new Set(split(other))]
  return own.filter((word) => others.has(word)).length / Math.max(1, own.length)
}

/** A passage with fewer characters may stand anywhere in a plan by chance. */
const distinctLength = 16

export const isDistinct = (passage: string) => withoutSpace(passage).length >= distinctLength

function linesLike(text: string, line: string): Range[] {
  const copies: Range[] = []
  for (let from = text.indexOf(line); from !== -1; from = text.indexOf(line, from + 1))
    if (lineEnd(text, from + line.length) === from + line.length)
      copies.push({ from, to: from + line.length })
  return copies
}

/** Returns a search for a passage's copies in the text, however they are wrapped. A short one counts only as a whole line. */
export function copiesIn(text: string): (passage: string) => Range[] {
  let index: { characters: string; offsets: number[] } | undefined
  return (passage) => {
    if (!isDistinct(passage)) return /^\n.*[\p{L}\p{N}]/u.test(passage) ? linesLike(text, passage) : []
    const { characters, offsets } = (index ??= {
      characters: withoutSpace(text),
      offsets: Array.from(text.matchAll(/\S/g), (match) => match.index),
    })
    const sought = withoutSpace(passage)
    const copies: Range[] = []
    for (let at = characters.indexOf(sought); at !== -1; at = characters.indexOf(sought, at + sought.length))
      copies.push({ from: offsets[at] ?? 0, to: (offsets[at + sought.length - 1] ?? 0) + 1 })
    return copies
  }
}
