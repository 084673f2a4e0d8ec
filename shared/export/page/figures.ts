import { classHighlighter, highlightCode } from '@lezer/highlight'
import { drawingColumns } from '../../blocks/text-drawing'
import { counted } from '../../checks/wording'
import type { Context } from './context'
import { element, escapeHtml } from './escape'

/** Longer code is left plain. */
const longestHighlighted = 60_000

async function highlighted(language: string, code: string): Promise<string> {
  const wanted = language !== '' && language !== 'text' && code.length <= longestHighlighted
  const parser = wanted && (await (await import('../../blocks/code-parser')).codeParser(language))
  if (!parser) return escapeHtml(code)
  let html = ''
  highlightCode(
    code,
    parser.parse(code),
    classHighlighter,
    (text, className) => (html += className ? element('span', text, className) : escapeHtml(text)),
    () => (html += '\n'),
  )
  return html
}

/** `info` is all that follows the opening fence. */
export async function codeBlock(code: string, info: string, language = info): Promise<string> {
  const name = /^[\w+#-]+/.exec(language)?.[0].toLowerCase() ?? ''
  const html = await highlighted(name, code)
  const columns = drawingColumns(name, code)
  const look = columns ? ` class="drawing" style="--columns: ${columns}"` : ''
  return `<pre dir="ltr"${look}>${element('span', info, 'language')}<code>${html}</code></pre>`
}

/** Text that a summary or a picture stands for. On paper it is printed whole. */
export const fold = (label: string, html: string, open: boolean) =>
  `<details${open ? ' open' : ''}>${element('summary', label)}${html}</details>`

export async function diagram(source: string, info: string): Promise<string> {
  const drawing = await (await import('../../blocks/diagram')).drawDiagram(source)
  const code = await codeBlock(source, info, '')
  if ('error' in drawing) return `<figure>${element('p', drawing.error, 'error')}${code}</figure>`
  const { src, width, height, alt } = drawing.picture
  const open = drawing.saysMore || info.toLowerCase() !== 'mermaid'
  const size = counted(source.split('\n').length + 1, 'line')
  return `<figure><img src="${src}" width="${width}" height="${height}" alt="${escapeHtml(alt)}">${fold(`Source, ${size}`, code, open)}</figure>`
}

/** MathML, which needs no font or style of its own. A formula that fails is shown as it is written. */
export const formula = (tex: string, displayMode: boolean, source: string, { later }: Context) =>
  later(async () => {
    const { renderToString, ParseError } = (await import('katex')).default
    try {
      const math = renderToString(tex, { displayMode, output: 'mathml', strict: false })
      // Browsers set no space around a function's name, as in `n log n`.
      return math.replace(
        /<mi>(\w+)<\/mi><mo>\u2061<\/mo>(?!<\/mrow>)/g,
        '<mo lspace=".17em" rspace=".17em">$1</mo>',
      )
    } catch (error) {
      if (error instanceof ParseError) return element('code', source)
      throw error
    }
  })
