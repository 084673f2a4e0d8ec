import type { EditorView } from '@codemirror/view'
import { type Phrase, summarise, type SummaryItem } from '#shared/blocks/frontmatter-summary'
import { definitionOf } from '#shared/checks/definition-of'
import { visible } from '#shared/review/text/visible'
import { complain, tell } from '../../ui/toasts'
import type { EditorProps } from '../contract'
import { button, element, named } from '../element'
import { propsOf } from '../props'
import { FoldWidget } from './fold-widget'

type Project = EditorProps['project']

function idLink(id: string, project: NonNullable<Project>) {
  const find = async () => definitionOf(id, await project.definitions())
  async function open() {
    const definition = await find()
    if (definition) project.open(definition)
    else tell(`Planroom found no definition of ${id}.`)
  }
  const link = button('cm-summary-id', () => void open().catch(complain), id)
  const describe = () => void find().then((definition) => (link.title = definition?.text ?? ''), complain)
  link.addEventListener('pointerenter', describe, { once: true })
  return link
}

function phraseNode({ text, look }: Phrase, project: Project) {
  // A YAML escape can spell a character that the plan's own text does not hold.
  const words = visible(text)
  return look === 'id' && project ? idLink(words, project) : element('span', `cm-summary-${look}`, words)
}

/** The frontmatter in brief, with the button that shows it whole. */
export class FrontmatterSummary extends FoldWidget<'frontmatter'> {
  override get estimatedHeight() {
    return this.fold.open ? 44 : 44 + 6 * this.lines
  }

  toDOM(view: EditorView) {
    const dom = named(element('div', 'cm-fold-summary'), 'group', 'Frontmatter')
    dom.append(
      element('div', 'cm-summary-head', element('div', 'cm-summary-facts'), this.toggle(view, dom)),
      element('dl', 'cm-summary-rows'),
    )
    this.updateDOM(dom, view)
    return dom
  }

  override updateDOM(dom: HTMLElement, view: EditorView) {
    const { plan, open } = this.fold
    const { project } = propsOf(view.state)
    const { facts, rows } = summarise(plan)
    const item = (name: 'span' | 'dd') => (each: SummaryItem) => {
      const node = element(name, 'cm-summary-item')
      node.dir = 'auto'
      for (const phrase of each) node.append(phraseNode(phrase, project))
      return node
    }
    const row = ({ label, items, minor }: (typeof rows)[number]) =>
      element(
        'div',
        minor ? 'cm-summary-minor' : '',
        element('dt', '', visible(label)),
        ...items.map(item('dd')),
      )
    dom
      .querySelector('.cm-summary-facts')
      ?.replaceChildren(...(facts.length > 0 ? facts.map(item('span')) : ['Frontmatter']))
    dom.querySelector('.cm-summary-rows')?.replaceChildren(...(open ? [] : rows.map(row)))
    this.showState(dom, (size) => `All ${size}`)
    return true
  }
}
