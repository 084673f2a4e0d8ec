import type { Field, Step } from '#shared/plan/model'

const endsInColon = /[:：][*_]{0,2}$/
const firstWords = /^[\s*_]*\n\s*(?:(?<fence>```|~~~).*\n\s*|(?:[-*+]|\d+[.)]) +(?:\[.\] +)?)?(?<words>\S.*)/

/**
 * Words that end in a colon, such as "Run:", with the first line of the code or list that they lead to.
 * `rest` is the plan's text after them. With nothing to lead to, the colon goes.
 */
export function withSequel(label: string, rest: string): string {
  if (!endsInColon.test(label)) return label
  const found = firstWords.exec(rest.slice(0, 600))
  const { fence, words = '' } = found?.groups ?? {}
  if (!found || /^(?:```|~~~|[#|<])/.test(words)) return label.replace(/[:：](?=[*_]{0,2}$)/, '')
  const goesOn = /\S/.test(rest.slice(found[0].length).replace(/^\s*(?:```|~~~)[^]*/, ''))
  const sequel = fence
    ? words.includes('`')
      ? `\`\` ${words} \`\``
      : `\`${words}\``
    : words.replace(/[:：]$/, '')
  return `${label} ${sequel}${goesOn ? ' …' : ''}`
}

/** A step's title as its card shows it. `text` is the plan's. */
export const cardTitle = ({ title, titleRange, range }: Step, text: string) =>
  withSequel(title, text.slice(titleRange.to, range.to)) || 'Untitled'

/** A last line that is only a label, such as "**Mitigation:**", whose list is no part of the field. */
const bareLabel = /\n\s*[*_]{0,2}[\p{L} ]{1,24}[*_]{0,2}[:：][*_]{0,2}$/u

/** A card has three lines for a field, so none of them is blank, and what is cut off ends with its line. */
export function cardValue({ value }: Field): string {
  const lines = value.split('\n', 40).filter((line) => line.trim())
  return lines.slice(0, 8).join('\n').replace(bareLabel, '')
}

/** The rest is for reading in the editor. */
const onCard = new Set(['verify', 'how-to-verify', 'decision', 'option', 'instructions', 'verification'])

export const isOnCard = ({ name, value }: Field) => onCard.has(name) && /\S/.test(value)

/** A verification is a bare command, or else words and code in Markdown. */
const startsAsCommand = /^(?:[a-z!([$./]|\w+=)/

export const isCode = ({ name, value }: Field) =>
  name === 'files' ||
  name === 'target' ||
  (name === 'verify' && startsAsCommand.test(value) && !value.includes('```'))
