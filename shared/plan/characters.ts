/** A character's code point, as `U+001B`. */
export const codePointName = (character: string) =>
  `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`

/** Unicode's tag characters mirror ASCII, and can spell out a whole instruction that only a model sees. */
export const speltByTags = (text: string) =>
  Array.from(text, (character) => (character.codePointAt(0) ?? 0) - 0xe0000)
    .filter((code) => code >= 0x20 && code < 0x7f)
    .map((code) => String.fromCharCode(code))
    .join('')

const partOfEmoji = String.raw`(?<=\p{Emoji})\uFE0F|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\uFE0F?)\u200D(?=\p{Extended_Pictographic})`
const unseen = String.raw`[\p{Default_Ignorable_Code_Point}\p{Zl}\p{Zp}\0-\x08\x0B-\x1F\x7F-\x9F\u2800\uFFF9-\uFFFC]`

/** Runs of characters that draw nothing or reorder their neighbours. A run gets one badge, however long it is. */
export const invisibleRuns = new RegExp(`(?:(?!${partOfEmoji})${unseen}){1,10000}`, 'gu')

const mostNamed = 3

export function describeRun(run: string) {
  const characters = Array.from(run)
  const spelt = speltByTags(run)
  const names = characters.slice(0, mostNamed).map(codePointName)
  const more = characters.length > mostNamed ? ` and ${characters.length - mostNamed} more` : ''
  return names.join(' ') + more + (spelt && `, spelling “${spelt}”`)
}
