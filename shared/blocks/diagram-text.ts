/** Mermaid's own words, for the common kinds of diagram. A word that is missing here only makes the source show. */
const keywords = new Set(
  `flowchart graph td tb bt lr rl subgraph end direction o x br b i
  sequencediagram participant actor as note over left right of loop alt else opt par and critical option break rect
  activate deactivate autonumber box create destroy rgb rgba
  statediagram v2 state choice fork join classdiagram class namespace erdiagram
  gantt dateformat axisformat yyyy mm dd section title after done active crit milestone
  pie showdata journey timeline mindmap root gitgraph commit branch checkout merge id tag`.split(/\s+/),
)

/** Colours of boxes and lines. Any other style could make a label unreadable. */
const paint =
  /^\s*(?:style|classDef|linkStyle) [\w,-]{1,30} (?:,? ?(?:fill|stroke|stroke-width|stroke-dasharray): ?[#\w.]{1,20}(?: \d+)*)+;?\s*$/
const classUse = /^\s*class [\w,-]{1,200} \w{1,30};?\s*$|:::\w{1,30}/g

/** A longer name for a node could be a sentence. */
const longestId = 30

const wordsIn = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
const withoutBreaks = (text: string) => text.replace(/<\/?(?:br|b|i) ?\/?>|\\n|[&#]\w{2,6};/g, ' ')

/** Whether a diagram's source says anything that its picture does not: a comment, a link, or a label that is not drawn. */
export function saysMoreThanPicture(source: string, svg: string): boolean {
  if (source.includes('%%')) return true
  const texts = Array.from(svg.matchAll(/<text\b[^>]*>(.*?)<\/text>/gs), ([, text = '']) => text)
  // A label may be wrapped anywhere, so the picture's words are run together.
  const drawn = wordsIn(withoutBreaks(texts.join(' ').replace(/<[^>]*>/g, ''))).join('')
  const ids = new Set(Array.from(svg.matchAll(/ data-id="([^"]*)"/g), ([, id]) => id))
  const isDrawn = (text: string) => drawn.includes(wordsIn(text).join(''))
  const isName = (name: string) =>
    (name.length <= longestId && ids.has(name)) ||
    isDrawn(name) ||
    wordsIn(name).every((word) => keywords.has(word) || /^\d+[dhw]?$/.test(word))

  return source.split('\n').some((line) => {
    if (paint.test(line)) return false
    const text = withoutBreaks(line.replace(classUse, ''))
    const labels = text.match(/"[^"]*"|\[[^[\]]*\]/g) ?? []
    const names =
      text.replace(/"[^"]*"|\[[^[\]]*\]/g, ' ').match(/[\p{L}\p{N}_]+(?:-[\p{L}\p{N}_]+)*/gu) ?? []
    return !labels.every(isDrawn) || !names.every(isName)
  })
}
