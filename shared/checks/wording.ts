/** Someone else's text, on one line and short enough for a message. */
export function clip(text: string, length = 140): string {
  const line = text
    .trim()
    .slice(0, length * 8)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/\p{Cf}/gu, '')
  const characters = Array.from(line)
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : line
}

export const quote = (text: string, length = 80) => `“${clip(text, length)}”`

export function listOf(items: readonly string[], conjunction = 'and'): string {
  const shown = items.length > 5 ? [...items.slice(0, 4), `${items.length - 4} more`] : items
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}` : shown.join('')
}

/** "1 step", "3 steps". */
export const counted = (number: number, noun: string) => `${number} ${noun}${number === 1 ? '' : 's'}`
