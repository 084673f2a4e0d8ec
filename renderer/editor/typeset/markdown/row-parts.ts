import { lineAt, markup, type Part, standIn, styled } from '../parts'
import { Checkbox } from '../widgets/checkbox'
import { Label } from '../widgets/label'
import { quoteWidth, type Row } from './leads'

const bullets = [0, 1, 2].map((depth) => new Label('', `cm-bullet cm-bullet-${depth}`))

/** A number is shown as it is written, since the agent and the commands go by it. So is `+`, which may mean "added". */
function markerParts({ from, to, text, width, depth }: NonNullable<Row['marker']>): Part[] {
  const [, sign = '', state] = /^(\S+ +)(?:\[([ xX])\] )?/.exec(text) ?? []
  const signEnd = from + sign.length
  const checkbox = state && new Checkbox(state !== ' ')
  const isBullet = /^[-*]/.test(sign)
  // The caret at the start of the words leaves the marker as it is drawn.
  const owner = { from, to: (checkbox ? to : signEnd) - 1 }
  if (isBullet && checkbox) return [standIn({ from, to }, checkbox, owner, 'cm-hanging')]
  if (isBullet) return [standIn({ from, to: signEnd }, bullets[depth % 3] as Label, owner, 'cm-hanging')]
  return [
    styled({ from, to: signEnd }, 'cm-number', { style: `--marker: ${width}px` }),
    ...(checkbox ? [standIn({ from: signEnd, to }, checkbox, owner, 'cm-checkbox-source')] : []),
  ]
}

/** What stands before a line's words. `alert` is the kind of GitHub alert that its quote is. */
export function rowParts({ line, start, quote, marker, outer, indent }: Row, alert?: string): Part[] {
  const parts: Part[] = []
  if (quote) {
    const style = `--outer: ${outer}px; --bars: ${quote.depth * quoteWidth}px`
    parts.push(
      lineAt(start, alert ? `cm-quote cm-alert cm-alert-${alert}` : 'cm-quote', { style }),
      markup({ from: line.from, to: quote.from }),
      markup(quote, line, 'cm-hanging cm-quote-mark'),
    )
  }
  if (indent > 0) parts.push(lineAt(start, marker ? 'cm-item' : '', { style: `--indent: ${indent}px` }))
  parts.push(markup({ from: quote?.to ?? line.from, to: marker?.from ?? start }))
  return marker ? parts.concat(markerParts(marker)) : parts
}
