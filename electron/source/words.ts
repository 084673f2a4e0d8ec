const letter = String.raw`[\p{L}\p{M}\p{Nd}_]`
const endsInLetter = new RegExp(`${letter}$`, 'u')
const startsWithLetter = new RegExp(`^${letter}`, 'u')

/**
 * What to search for, to find the files that may hold a word: `Cart` and `total` for `Cart.total`. ripgrep reports only
 * one of two matches that overlap, and whole names cannot.
 */
export const namesIn = (word: string): string[] => word.match(/\w+/g) ?? []

/** The offsets at which a word stands whole: it is not the start or the end of a longer name. */
export function* offsetsOf(text: string, word: string): Generator<number> {
  const [opens, closes] = [startsWithLetter.test(word), endsInLetter.test(word)]
  for (let at = word ? text.indexOf(word) : -1; at !== -1; at = text.indexOf(word, at + 1)) {
    const end = at + word.length
    if (opens && endsInLetter.test(text.slice(Math.max(0, at - 2), at))) continue
    if (!closes || !startsWithLetter.test(text.slice(end, end + 2))) yield at
  }
}
