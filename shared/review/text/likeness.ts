/** Scripts without spaces go by the character. */
export const wordsOf = (text: string): string[] =>
  text.toLowerCase().match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{M}\p{N}]{1,200}/gu) ?? []

export const lettered = (text: string) => wordsOf(text).filter((word) => /\D/.test(word))

/** How many words of one list are in the other. */
export function sharedWords(a: readonly string[], b: readonly string[]): number {
  const unused = new Map<string, number>()
  for (const word of a) unused.set(word, (unused.get(word) ?? 0) + 1)
  let shared = 0
  for (const word of b) {
    const left = unused.get(word)
    if (!left) continue
    unused.set(word, left - 1)
    shared++
  }
  return shared
}

/** From 0, for no word in common, to 1, for the same words. */
export const likeness = (a: readonly string[], b: readonly string[]) =>
  (2 * sharedWords(a, b)) / (a.length + b.length || 1)
