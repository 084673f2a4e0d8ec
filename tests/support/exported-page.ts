import { planTags } from '#shared/plan/tags/vocabulary'

/** The text of some HTML. */
export const textOfPage = (html) =>
  html
    .replace(/<[^>]*>/g, '')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&')

const names = planTags.map(({ name }) => name).join('|')

/** Letters and digits that are pure markup: GSD's own tag names, a task's `type=`, list numbers, ticks and entities. */
const markup = new RegExp(
  String.raw`</?(?:${names})(?=[\s>])|(?<=<task [^>\n]*)type="(?:checkpoint:)?|^[\s>*+-]*(?:\d+[.)]\s+)*(?:\[x\])?|&#?\w+;|<br ?/?>|</?(?:b|strong|i|em|kbd|sub|sup|summary|details)>|(?:~~~|\`\`\`)math$`,
  'gim',
)

const lettersOf = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '')

/** The first word of a plan that its page does not have at its place in the order of the text. */
export function firstLostWord(source, html) {
  const page = lettersOf(textOfPage(html))
  let at = 0
  for (const word of source.replace(markup, ' ').match(/[\p{L}\p{N}]+/gu) ?? []) {
    const found = page.indexOf(lettersOf(word), at)
    if (found === -1) return word
    at = found + lettersOf(word).length
  }
  return undefined
}
