import type { Tooltip } from '@codemirror/view'
import { classHighlighter, highlightCode } from '@lezer/highlight'
import type { Target } from '#shared/checks/reference'
import type { PlacedReference } from '#shared/protocol/plans'
import { messageOf } from '#shared/protocol/refusal'
import { visible } from '#shared/review/text/visible'
import { button, element } from '../../editor/element'
import { connection } from '../../workspace/host/connection'
import { isLink } from '../state'
import { languageOf } from '../viewer/language'
import { noDefinition, placeName, whyNoText } from '../wording'
import type { Link } from './places'

const mostLines = 10
const mostColumns = 200

const sentence = (text: string) => element('span', '', text)

function pathList(paths: string[]) {
  const more = paths.length > mostLines ? [`and ${paths.length - mostLines} more`] : []
  return element('span', 'code-excerpt', [...paths.slice(0, mostLines), ...more].join('\n'))
}

/** The first lines of the target, numbered and highlighted. */
async function excerptOf({ path, lines }: Target, text: string) {
  const first = lines?.first ?? 1
  const count = lines && lines.last > first ? Math.min(lines.last - first + 1, mostLines) : mostLines
  const shown = text
    .trimEnd()
    .split('\n', first - 1 + count)
    .slice(first - 1)
  if (shown.length === 0) return sentence(`The file has no line ${first}.`)
  const code = visible(shown.map((line) => line.slice(0, mostColumns)).join('\n'))
  const body = element('span', '')
  const language = await languageOf(path)
  if (language)
    highlightCode(
      code,
      language.parser.parse(code),
      classHighlighter,
      (piece, classes) => body.append(element('span', classes, piece)),
      () => body.append('\n'),
    )
  else body.append(code)
  const numbers = element('span', 'muted', shown.map((_, index) => first + index).join('\n'))
  return element('span', 'code-excerpt', numbers, body)
}

async function contentOf(plan: string, target: Target) {
  try {
    const file = await connection.send('code.read', { plan, path: target.path })
    if (file?.kind === 'text') return await excerptOf(target, file.text)
    return file?.kind === 'folder'
      ? pathList(file.entries.map(visible))
      : file && sentence(whyNoText[file.why])
  } catch (error) {
    return sentence(messageOf(error))
  }
}

async function partsOf(plan: string, { target, candidates, standing, reason, name }: PlacedReference) {
  const head = (text: string) => element('span', 'cm-card-source', text)
  if (target) return [head(placeName(target)), await contentOf(plan, target)]
  if (candidates) return [head('This fits more than one place'), pathList(candidates.map(placeName))]
  if (standing === 'found' && name) return [head('List its uses'), sentence(noDefinition)]
  if (standing === 'new') return [sentence('New: it is not in the project yet.')]
  if (standing === 'wrong') return [sentence('This does not fit the project. The Checks tab says why.')]
  return standing === 'unchecked' ? [sentence(`Not checked${reason ? `: ${reason}` : '.'}`)] : []
}

/** The card that pointing at a reference shows. If the reference is a link, a click on the card opens it. */
export async function previewOf(
  plan: string,
  { from, to, reference }: Link,
  open: () => void,
): Promise<Tooltip | null> {
  const parts = await partsOf(plan, reference)
  if (parts.length === 0) return null
  const content = isLink(reference)
    ? button('cm-card-section cm-card-link', open, ...parts)
    : element('div', 'cm-card-section', ...parts)
  const dom = element('div', 'cm-card code-preview', content)
  return { pos: from, end: to, create: () => ({ dom, offset: { x: -12, y: 4 } }) }
}
