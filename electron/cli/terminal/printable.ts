import { spellingOut } from '#shared/review/text/visible'

/** As JSON writes a character that is not to stand for itself. */
export const escaped = (character: string) =>
  character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)

/** One line that cannot steer a terminal or hide anything: such characters are spelt out, as `\u001b`. */
export const printable = spellingOut(escaped)

/** The same for a JSON or YAML document. Those characters are all in its strings, where the escape means the same. */
export const printableDocument = spellingOut(escaped, '\n')
