/** A character's code point, as `U+001B`. */
export const codePointName = (character: string) =>
  `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`

/** Unicode's tag characters mirror ASCII, and can spell out a whole instruction that only a model sees. */
export const speltByTags = (text: string) =>
  Array.from(text, (character) => (character.codePointAt(0) ?? 0) - 0xe0000)
    .filter((code) => code >= 0x20 && code < 0x7f)
    .map((code) => String.fromCharCode(code))
    .join('')
