import { isAbsolute, relative, sep } from 'node:path'

const unseen = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu

const escaped = (character: string) =>
  character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)

/** One line that cannot steer a terminal or hide anything: such characters are spelt out, as `\u001b`. */
export const printable = (text: string) => text.replace(unseen, escaped)

/** The same for a JSON or YAML document. Those characters are all in its strings, where the escape means the same. */
export const printableDocument = (text: string) => text.split('\n').map(printable).join('\n')

/** The path from the working folder, if it lies below it. */
export function pathFromHere(path: string): string | undefined {
  const near = relative(process.cwd(), path)
  return near.startsWith(`..${sep}`) || isAbsolute(near) ? undefined : near
}
