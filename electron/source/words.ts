const letter = String.raw`[\p{L}\p{M}\p{Nd}_]`
const names = new RegExp(`${letter}+`, 'gu')
const endsInLetter = new RegExp(`${letter}$`, 'u')
const startsWithLetter = new RegExp(`^${letter}`, 'u')

/** `Cart.total` is made of the names `Cart` and `total`. */
export const namesIn = (word: string): string[] => word.match(names) ?? []

/** The offsets at which a word stands whole: it is not the start or the end of a longer name. */
export function* offsetsOf(text: string, word: string): Generator<number> {
  const [opens, closes] = [startsWithLetter.test(word), endsInLetter.test(word)]
  for (let at = word ? text.indexOf(word) : -1; at !== -1; at = text.indexOf(word, at + 1)) {
    const end = at + word.length
    if (opens && endsInLetter.test(text.slice(Math.max(0, at - 2), at))) continue
    if (!closes || !startsWithLetter.test(text.slice(end, end + 2))) yield at
  }
}
