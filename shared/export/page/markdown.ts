import MarkdownIt, { type StateCore, type Token } from 'markdown-it'
import { labelOf } from '../../blocks/tag-roles'
import { isPlainFormula } from '../../plan/markdown/formulas'
import { cellsOf } from '../../plan/markdown/table-cells'
import { type Context, headingId } from './context'
import { escapeHtml, spellOut } from './escape'
import { codeBlock, diagram, formula } from './figures'
import { inlineHtml } from './inline'
import { withFencesNested, withLinesJoined } from './respell'

const lettersIn = (text: string) => text.replace(/[^\p{L}\p{N}]+/gu, '').length

/** markdown-it drops a row's surplus cells, so each row is cut again, as the window cuts it. */
function keepSurplusCells({ src, tokens }: StateCore) {
  const lines = src.split('\n')
  for (const [index, { type, map }] of tokens.entries()) {
    if (type !== 'tr_open' || !map || tokens[index + 1]?.type !== 'td_open') continue
    const cells: Token[] = []
    // Each cell is three tokens, with its words in the middle.
    for (let at = index + 1; tokens[at]?.type === 'td_open'; at += 3) cells.push(tokens[at + 1] as Token)
    const row = (lines[map[0]] ?? '').replace(/^[\s>]*(?=\|)/, '')
    if (cellsOf(row).length <= cells.length) continue
    const kept = cellsOf(row, cells.length).map(({ words }) => row.slice(words.from, words.to))
    for (const [column, cell] of cells.entries()) cell.content = kept[column]?.replaceAll('\\|', '|') ?? ''
  }
}

/** markdown-it drops whatever nests too deep. Such a block is shown as it is written. */
function keepEveryWord(state: StateCore) {
  const lines = state.src.split('\n')
  const blocks: Token[][] = []
  for (const token of state.tokens) {
    if (token.level === 0 && token.nesting !== -1) blocks.push([])
    blocks.at(-1)?.push(token)
  }
  state.tokens = blocks.flatMap((tokens) => {
    const source = lines.slice(...(tokens[0]?.map ?? [0, 0])).join('\n')
    if (lettersIn(tokens.map(({ content, info }) => content + info).join('')) >= lettersIn(source))
      return tokens
    return Object.assign(new state.Token('code_block', 'code', 0), { content: source })
  })
}

// markdown-it finds the blocks. What is inside them is read by the window's own reader.
const markdown = new MarkdownIt({ html: false }).disable('reference')
markdown.core.ruler.enableOnly(['normalize', 'block'])
markdown.core.ruler.push('keep_surplus_cells', keepSurplusCells)
markdown.core.ruler.push('keep_every_word', keepEveryWord)

const htmlToken = (content: string) => Object.assign(new MarkdownIt.Token('html_inline', '', 0), { content })

const directed = new Set(['li', 'blockquote', 'th', 'td', 'h1', 'h2', 'h3', 'h4', 'h5', 'h6'])
const alert = /^\[!(note|tip|important|warning|caution)\][ \t]*(?:\n|$)/i
const checkbox = /^\[([ xX])\] /

/** The words of a paragraph, heading or cell. `holder` is the item or quote that it opens, whose look it may change. */
function wordsHtml(text: string, holder: Token | undefined, context: Context): string {
  const kind = holder?.type === 'blockquote_open' && alert.exec(text)?.[1]?.toLowerCase()
  if (kind) {
    holder.attrSet('class', `alert ${kind}`)
    return `<b class="alert-title">${labelOf(kind)}</b>${inlineHtml(text.replace(alert, ''), context)}`
  }
  const tick = holder?.type === 'list_item_open' && checkbox.exec(text)?.[1]
  if (tick) {
    if (!holder.info) holder.attrSet('class', 'tickable')
    const box =
      tick === ' '
        ? '<span class="box" role="img" aria-label="To do"></span>'
        : '<span class="box done" role="img" aria-label="Done"></span>'
    return box + inlineHtml(text.replace(checkbox, ''), context)
  }
  const comment = /^<!--((?:(?!-->)[^])*)-->$/.exec(text)?.[1]
  if (comment)
    return `<span class="comment-box"><b>Comment, which the agent reads:</b> ${escapeHtml(comment.trim())}</span>`
  const tex = /^\$\$([^$]+)\$\$$/.exec(text)?.[1]
  return tex && isPlainFormula(tex) ? formula(tex, true, text, context) : inlineHtml(text, context)
}

/** HTML in which every word of the text can be read, and nothing runs or loads. */
export function markdownHtml(text: string, context: Context): string {
  const tokens = markdown.parse(withFencesNested(spellOut(text)), {})
  for (const [index, token] of tokens.entries()) {
    const { type, tag, nesting, content } = token
    const info = token.info.trim()
    const become = (html: string) => (tokens[index] = htmlToken(html))
    if (nesting === 1 && directed.has(tag)) token.attrSet('dir', 'auto')
    // The numbers are those that the agent reads.
    if (type === 'list_item_open' && info) token.attrSet('value', info)
    if (type === 'heading_open')
      token.attrSet('id', headingId(context, context.slugOf(tokens[index + 1]?.content ?? '')))
    if (tag === 'table') become(nesting === 1 ? '<div class="table" dir="auto"><table>' : '</table></div>')
    if (tag === 'p') token.hidden = false
    if (type === 'inline')
      token.children = [htmlToken(wordsHtml(withLinesJoined(content), tokens[index - 2], context))]
    else if (type === 'fence' && info === 'math' && isPlainFormula(content))
      become(formula(content, true, content, context))
    else if (type === 'fence' || type === 'code_block')
      become(context.later(() => (/^mermaid\b/i.test(info) ? diagram : codeBlock)(content, info)))
  }
  return markdown.renderer.render(tokens, markdown.options, {})
}
