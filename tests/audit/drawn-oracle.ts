import MarkdownIt from 'markdown-it'

/*
 * Judges what is missing from the page by the text alone. It shares no code with the editor: what counts as markup is
 * spelt out here, and markdown-it says which punctuation is content.
 */

const gsdTag = /<\/[\w-]+>|<(?:name|automated|task|feature)\b|\btype=["'](?:checkpoint:)?/g
const formatting = /<\/?(?:b|strong|i|em|kbd|sub|sup|summary|details)>|<br ?\/?>/g
const checkbox = /(?<=(?:[-*+]|\d[.)]|\d\]) +)\[[ xX]\]/g
const alert = /\[!(?:note|tip|important|warning|caution)\]/gi
const entity = /&#?\w+;/g
/** The only markup that has letters in it, and the marks that markdown-it is not asked about. */
const spelt = [gsdTag, formatting, checkbox, alert, entity, /<!--|-->|(?<=\[)\^/g]

const punctuation = /[ \t\n*_~`#>|:=\\[\]()<!"'-]/

function offsetsOf(text, patterns) {
  const found = new Uint8Array(text.length)
  for (const pattern of patterns)
    for (const { 0: match, index } of text.matchAll(pattern)) found.fill(1, index, index + match.length)
  return found
}

const lineOf = (text, at) => text.slice(0, at).split('\n').length

/** The lines on which a character that can be no markup is missing. `drawn` has a 1 for each offset that can be seen. */
export function wordsLost(text, drawn) {
  const excused = offsetsOf(text, spelt)
  const lines = new Set<number>()
  for (let at = 0; at < text.length; at++)
    if (!drawn[at] && !excused[at] && !punctuation.test(text[at])) lines.add(lineOf(text, at))
  return [...lines]
}

const markdown = new MarkdownIt()

const contentOf = (token) =>
  token.children?.map(contentOf).join('') ?? (token.type === 'fence' ? token.info : '') + token.content

/** The first lines of the blocks where markdown-it draws some punctuation more often than the page does. */
export function marksLost(text, drawn) {
  const excused = offsetsOf(text, spelt)
  // A tag that the page draws as a label has no brackets. Its name is judged with the other words.
  for (const { 0: tag, index } of text.matchAll(/<[\w-]+(?: [\w-]+="[^"\n]*")*>/g))
    if (!drawn[index]) excused.fill(1, index, index + tag.length)
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)]
  // Indentation means nothing inside a tag, and would make code of all that it holds.
  const tokens = markdown.parse(text.replace(/^[ \t]+/gm, '').replace(/^<\/?[\w-]+>$/gm, ''), {})
  const blocks = new Map<number, { to: number; content: string }>()
  let map = [0, 0]
  for (const token of tokens) {
    map = token.map ?? map
    const content = (blocks.get(map[0])?.content ?? '') + contentOf(token)
    blocks.set(map[0], { to: map[1], content })
  }
  return [...blocks].flatMap(([line, { to, content }]) => {
    const counts = new Map<string, number>()
    for (let at = starts[line]; at < (starts[to] ?? text.length); at++)
      if (drawn[at] || excused[at]) counts.set(text[at], (counts.get(text[at]) ?? 0) + 1)
    const lost = (content.match(/[!-/:-@[-`{-~]/g) ?? []).some((mark) => {
      counts.set(mark, (counts.get(mark) ?? 0) - 1)
      return counts.get(mark) < 0 && !/&#?\w+;/.test(text.slice(starts[line], starts[to]))
    })
    return lost ? line + 1 : []
  })
}

/** Whether the text of a formula's picture has each letter and digit that its source has outside command names. */
export function showsAllOf(source, picture) {
  if (/phantom|color|lap|kern|\\!/.test(source)) return false
  const left = Array.from(picture.normalize('NFKC'))
  const words = source.replace(/\\(?:begin|end)\{[^}]*\}|\\[a-zA-Z]+/g, '').normalize('NFKC')
  return (words.match(/[\p{L}\p{N}]/gu) ?? []).every(
    (letter) => left.includes(letter) && left.splice(left.indexOf(letter), 1),
  )
}
