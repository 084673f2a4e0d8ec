import { hidesNoLabel, isPaint } from './diagram-paint'
import { wordsOfName } from './name-words'

/** Mermaid's own words, for the common kinds of diagram. A word that is missing here only makes the source show. */
const keywords = new Set(
  `flowchart graph td tb bt lr rl subgraph end direction o x br b i
  sequencediagram participant actor as note over left right of loop alt else opt par and critical option break rect
  activate deactivate autonumber box create destroy rgb rgba
  statediagram v2 state choice fork join classdiagram class namespace erdiagram
  gantt dateformat axisformat yyyy mm dd section title after done active crit milestone
  pie showdata journey timeline mindmap root gitgraph commit branch checkout merge id tag`.split(/\s+/),
)

const classUse = /^\s*class ([\w,-]+) (\w+);?\s*$|:::(\w+)/g

/** A longer name for a node or a style could be a sentence. */
const isShort = (name: string) => name.length <= 30 && wordsOfName(name).length <= 3

const wordsIn = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
const withoutBreaks = (text: string) => text.replace(/<\/?(?:br|b|i) ?\/?>|\\n|[&#]\w{2,6};/g, ' ')

/** Whether a diagram's source says anything that its picture does not: a comment, a link, or a label that is not drawn. */
export function saysMoreThanPicture(source: string, svg: string): boolean {
  const lines = source.split('\n')
  if (source.includes('%%') || !hidesNoLabel(lines.filter(isPaint))) return true
  const texts = Array.from(svg.matchAll(/<text\b[^>]*>(.*?)<\/text>/gs), ([, text = '']) => text)
  // A label may be wrapped anywhere, so the picture's words are run together.
  const drawn = wordsIn(withoutBreaks(texts.join(' ').replace(/<[^>]*>/g, ''))).join('')
  const ids = new Set(Array.from(svg.matchAll(/ data-id="([^"]*)"/g), ([, id]) => id))
  const isDrawn = (text: string) => drawn.includes(wordsIn(text).join(''))
  const isName = (name: string) =>
    (isShort(name) && ids.has(name)) ||
    isDrawn(name) ||
    wordsIn(name).every((word) => keywords.has(word) || /^\d+[dhw]?$/.test(word))

  return lines.some((line) => {
    if (isPaint(line)) return !(line.trim().split(' ')[1] ?? '').split(',').every(isShort)
    // The nodes that get a class are judged below, as any others are.
    const text = withoutBreaks(
      line.replace(classUse, (whole, nodes?: string, style?: string, suffix?: string) =>
        isShort(style ?? suffix ?? '') ? (nodes ?? '') : whole,
      ),
    )
    const labels = text.match(/"[^"]*"|\[[^[\]]*\]/g) ?? []
    const names =
      text.replace(/"[^"]*"|\[[^[\]]*\]/g, ' ').match(/[\p{L}\p{N}_]+(?:-[\p{L}\p{N}_]+)*/gu) ?? []
    return !labels.every(isDrawn) || !names.every(isName)
  })
}
