import { codePointName } from '../../plan/characters'

const hidden = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu

/** Spells out each character that could end a line, steer a terminal, reorder text or hide it, but for those `kept`. */
export const spellingOut =
  (spell: (character: string) => string, kept = '') =>
  (text: string) =>
    text.replace(hidden, (character) => (kept.includes(character) ? character : spell(character)))

/** For prose, as `<U+001B>`. Joiners are left alone: emoji and several scripts need them. */
export const visible = spellingOut((character) => `<${codePointName(character)}>`, '\t\n\u200c\u200d')

/** A code block that nothing in `text` can close. */
export function fenced(text: string, language = ''): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}${language}\n${visible(text)}\n${fence}`
}
