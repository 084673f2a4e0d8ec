import { isRemark } from '../../blocks/tag-roles'

const opensItem = /^(?:[-*+]|\d{1,9}[.)]) /
const opensBlock = /^(?:```|~~~|[|>#])/

/**
 * The text inside one of GSD's tags, without the indentation that Markdown would take for code. Indentation stays where
 * it means something: in a list, in a fence, and on the later lines of a paragraph.
 */
export function dedented(text: string, escapesRemarks = false): string {
  let base = 0
  let inList = false
  let afterBlank = true
  let fence: string | undefined
  return text
    .split('\n')
    .map((line, index, lines) => {
      const words = line.trimStart()
      const indent = line.length - words.length
      if (fence) {
        if (words.startsWith(fence) && /^[`~]+\s*$/.test(words)) [fence, afterBlank] = [undefined, true]
        return line.slice(Math.min(base, indent))
      }
      if (words !== '') {
        const starts = afterBlank || opensItem.test(words) || opensBlock.test(words)
        if (indent < base || (afterBlank && indent === base)) inList = false
        if (indent < base || (starts && !inList)) base = indent
        inList ||= opensItem.test(words)
        fence = /^(?:`{3,}(?!.*`)|~{3,})/.exec(words)?.[0]
      }
      afterBlank = words === ''
      const kept = line.slice(Math.min(base, indent))
      return escapesRemarks && isRemark(line, lines[index - 1], lines[index + 1])
        ? kept.replace('#', '\\#')
        : kept
    })
    .join('\n')
}
