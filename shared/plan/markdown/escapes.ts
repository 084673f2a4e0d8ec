const entities: Record<string, string> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
  nbsp: '\u00A0',
  copy: '©',
  reg: '®',
  trade: '™',
  mdash: '—',
  ndash: '–',
  hellip: '…',
  middot: '·',
  bull: '•',
  times: '×',
  deg: '°',
  le: '≤',
  ge: '≥',
  ne: '≠',
  larr: '←',
  rarr: '→',
  check: '✓',
}

/** The character that an entity names, if it is one that can be seen. */
export function characterOf(entity: string) {
  const name = entity.slice(1, -1)
  if (!name.startsWith('#')) return Object.hasOwn(entities, name) ? entities[name] : undefined
  const code = Number(name.replace('#', '0'))
  const character = code <= 0x10ffff ? String.fromCodePoint(code) : ''
  return /^(?![\p{Default_Ignorable_Code_Point}\u2800\uFFFC])[\p{L}\p{N}\p{P}\p{S}]$/u.test(character)
    ? character
    : undefined
}

/** Whether a backslash only keeps Markdown off. In `\d+\*` and `C:\Users\_old` it is part of what the agent is told. */
export function isMarkdownEscape(text: string, at: number) {
  if (text[at + 1] === '.') return /^\s*\d+$/.test(text.slice(text.lastIndexOf('\n', at) + 1, at))
  const word =
    /\S*$/.exec(text.slice(Math.max(0, at - 80), at))?.[0] + (/^\S*/.exec(text.slice(at, at + 80))?.[0] ?? '')
  return !/\\[^*_`#<>~$[\]]|:\\|\\\*\.\w/.test(word)
}
