import MarkdownIt, { type StateCore, type StateInline, type Token } from 'markdown-it'
import { visible } from '../review/text/visible'

// Links, images, references, entities and escapes all hide characters, and emphasis eats those of `**/*.ts`.
const markdown = new MarkdownIt({ html: false, breaks: true }).disable([
  'link',
  'image',
  'reference',
  'autolink',
  'entity',
  'escape',
  'emphasis',
  'strikethrough',
])

export const escapeHtml = (text: string) => markdown.utils.escapeHtml(visible(text))

const boldRun = /(?<![\w/*])\*\*(?![\s/.])[^*\n]{1,300}(?<![\s/])\*\*(?!\/)/y

/** Bold only where the asterisks cannot belong to a path or a formula. */
function bold(state: StateInline, silent: boolean): boolean {
  boldRun.lastIndex = state.pos
  if (silent || !boldRun.test(state.src)) return false
  const [end, limit] = [boldRun.lastIndex, state.posMax]
  if (end > limit || state.src.slice(state.pos, end).split('`').length % 2 === 0) return false
  state.push('strong_open', 'strong', 1)
  state.pos += 2
  state.posMax = end - 2
  state.md.inline.tokenize(state)
  state.push('strong_close', 'strong', -1)
  state.pos = end
  state.posMax = limit
  return true
}

const lettersIn = (text: string) => text.replace(/\P{L}+/gu, '').length

/** Markdown drops a row's surplus cells, and whatever nests too deep. Such a block is shown as it is written. */
function keepEveryWord(state: StateCore) {
  const lines = state.src.split('\n')
  const blocks: Token[][] = []
  for (const token of state.tokens) {
    if (token.level === 0 && token.nesting !== -1) blocks.push([])
    if (token.type === 'list_item_open' && token.info) token.attrSet('value', token.info)
    blocks.at(-1)?.push(token)
  }
  state.tokens = blocks.flatMap((tokens) => {
    const source = lines.slice(...(tokens[0]?.map ?? [0, 0])).join('\n')
    if (lettersIn(tokens.map(({ content, info }) => content + info).join('')) >= lettersIn(source))
      return tokens
    return Object.assign(new state.Token('code_block', 'code', 0), { content: source })
  })
}

markdown.inline.ruler.push('bold', bold)
markdown.core.ruler.after('block', 'keep_every_word', keepEveryWord)
markdown.renderer.rules.fence = (tokens, index) => {
  const { info = '', content = '' } = tokens[index] ?? {}
  return `<pre>${info.trim() && `<span class="tag">${escapeHtml(info)}</span>\n`}<code>${escapeHtml(content)}</code></pre>\n`
}

/** HTML in which every word of the text can be read, and nothing runs or loads. */
export const renderMarkdown = (text: string) => markdown.render(visible(text))

export const renderLine = (text: string) => markdown.renderInline(visible(text))
