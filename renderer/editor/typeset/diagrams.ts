import { type EditorState, StateField } from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView, WidgetType } from '@codemirror/view'
import { lineEnd, lineStart } from '#shared/plan/lines'
import { isClosedFence } from '#shared/plan/markdown/markdown-blocks'
import type { Plan } from '#shared/plan/model'
import { loadFailure } from '../../ui/on-demand'
import { element } from '../element'
import { parsed } from '../outline'
import { propsChanged, propsOf } from '../props'
import { fenceLanguage } from './fence-language'

const pauseMs = 300
const timers = new WeakMap<HTMLElement, number>()

const pictureOf = (source: string) =>
  import('./mermaid').then(
    ({ drawDiagram }) => drawDiagram(source),
    () => element('p', 'cm-diagram-error', loadFailure),
  )

class Diagram extends WidgetType {
  constructor(readonly source: string) {
    super()
  }

  override eq = (other: Diagram) => other.source === this.source

  override get estimatedHeight() {
    return 240
  }

  toDOM(view: EditorView) {
    const dom = element('div', 'cm-diagram')
    this.#draw(dom, view, 0)
    return dom
  }

  /** The last picture stays up while its source is being typed. */
  override updateDOM(dom: HTMLElement, view: EditorView) {
    this.#draw(dom, view, pauseMs)
    return true
  }

  override destroy = (dom: HTMLElement) => clearTimeout(timers.get(dom))

  #draw(dom: HTMLElement, view: EditorView, delay: number) {
    const draw = async () => {
      const picture = await pictureOf(this.source)
      if (timers.get(dom) !== timer) return
      dom.replaceChildren(picture)
      view.requestMeasure()
    }
    clearTimeout(timers.get(dom))
    const timer = window.setTimeout(() => void draw(), delay)
    timers.set(dom, timer)
  }
}

/** Each Mermaid block's source, and the offset at which its picture goes. */
const diagramsIn = ({ text, fences }: Plan) =>
  fences.flatMap((fence) => {
    const opened = lineEnd(text, fence.from)
    if (fenceLanguage(text.slice(fence.from, opened)) !== 'mermaid' || !isClosedFence(text, fence)) return []
    return { source: text.slice(opened + 1, lineStart(text, fence.to)), at: lineEnd(text, fence.to) }
  })

/** Mermaid loads the code for a kind of diagram when it first draws one, which would fail once the page is offline. */
export function loadDiagramsAhead(plan: Plan): void {
  const byKind = new Map(diagramsIn(plan).map(({ source }) => [/\w+/.exec(source)?.[0], source]))
  for (const source of byKind.values()) void pictureOf(source)
}

function findDiagrams(state: EditorState) {
  const last = state.field(parsed)
  if (!last || propsOf(state).mode === 'source') return Decoration.none
  return Decoration.set(
    diagramsIn(last.plan).map(({ source, at }) =>
      Decoration.widget({ widget: new Diagram(source), block: true, side: 1 }).range(at),
    ),
  ).map(last.since)
}

/** Draws each Mermaid block under its source. */
export const diagrams = StateField.define<DecorationSet>({
  create: findDiagrams,
  update: (found, transaction) =>
    propsChanged(transaction, 'plan', 'mode')
      ? findDiagrams(transaction.state)
      : found.map(transaction.changes),
  provide: (field) => EditorView.decorations.from(field),
})
