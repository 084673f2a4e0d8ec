import type { EditorView } from '@codemirror/view'
import type { Drawing, Picture } from '#shared/blocks/diagram'
import { diagramsIn } from '#shared/blocks/diagram-blocks'
import type { Plan } from '#shared/plan/model'
import { loadFailure } from '../../ui/on-demand'
import { button, element, named } from '../element'
import { outlineAt } from '../outline'
import { propsOf } from '../props'
import { diagramSaysMore } from './fold-state'
import { foldAt, FoldWidget } from './fold-widget'

const pauseMs = 300
const mostKept = 40

/** By source, so that a diagram which scrolls back into view has its size at once. */
const kept = new Map<string, Drawing>()

async function draw(source: string): Promise<Drawing> {
  const drawer = await import('#shared/blocks/diagram').catch(() => undefined)
  if (!drawer) return { error: loadFailure }
  const drawing = await drawer.drawDiagram(source)
  if (kept.size >= mostKept) kept.clear()
  kept.set(source, drawing)
  return drawing
}

/** Mermaid loads the code for a kind of diagram when it first draws one, which would fail once the page is offline. */
export function loadDiagramsAhead(plan: Plan): void {
  const byKind = new Map(diagramsIn(plan).map(({ source }) => [/\w+/.exec(source)?.[0], source]))
  for (const source of byKind.values()) void draw(source)
}

interface Shown {
  source: string
  timer: number
  picture?: Picture
}

const shownIn = new WeakMap<HTMLElement, Shown>()

function pictureNode({ src, width, height, leastWidth, alt }: Picture) {
  const image = Object.assign(element('img', ''), { src, width, height, alt, draggable: false })
  image.style.minWidth = `${leastWidth}px`
  return image
}

/** A Mermaid block's picture, with the buttons that show its source, open it large and comment on it. */
export class Diagram extends FoldWidget<'diagram'> {
  override get estimatedHeight() {
    return 320
  }

  toDOM(view: EditorView) {
    const dom = named(element('div', 'cm-fold-summary cm-diagram'), 'group', 'Diagram')
    const { onAnnotate } = propsOf(view.state)
    function comment() {
      const fold = foldAt(view, dom)
      if (fold) propsOf(view.state).onAnnotate?.('comment', { from: fold.from, to: fold.to })
    }
    function enlarge() {
      const picture = shownIn.get(dom)?.picture
      if (picture) propsOf(view.state).onPicture?.(picture, onAnnotate && comment)
    }
    const frame = button('cm-diagram-picture', enlarge)
    frame.title = 'Open large'
    const tools = element(
      'div',
      'cm-diagram-tools',
      button('cm-fold-button cm-diagram-enlarge', enlarge, 'Open large'),
      onAnnotate && button('cm-fold-button', comment, 'Comment on the diagram'),
      this.toggle(view, dom),
    )
    dom.append(element('div', 'cm-diagram-box', frame, element('p', 'cm-diagram-error'), tools))
    this.#update(dom, view, 0)
    return dom
  }

  /** The last picture stays up while its source is being typed. Another diagram's picture must not. */
  override updateDOM(dom: HTMLElement, view: EditorView, { fold }: this) {
    if (fold.from !== this.fold.from && fold.source !== this.fold.source) return false
    this.#update(dom, view, pauseMs)
    return true
  }

  override destroy(dom: HTMLElement) {
    clearTimeout(shownIn.get(dom)?.timer)
  }

  #update(dom: HTMLElement, view: EditorView, delay: number) {
    const { source, from } = this.fold
    this.showState(dom, (size) => `Source, ${size}`)
    const inTask = outlineAt(view.state, from).tags.some(({ tag }) => tag.name === 'task')
    dom.classList.toggle('cm-task-line', inTask)
    dom.classList.toggle('cm-field-line', inTask)
    const before = shownIn.get(dom)
    if (before?.source === source) return

    function show(drawing: Drawing) {
      const picture = 'picture' in drawing ? drawing.picture : undefined
      shown.picture = picture
      dom.dataset.drawn = String(!!picture)
      dom.querySelector('.cm-diagram-picture')?.replaceChildren(...(picture ? [pictureNode(picture)] : []))
      dom.querySelector('.cm-diagram-error')?.replaceChildren('error' in drawing ? drawing.error : '')
    }
    async function finish() {
      const drawing = kept.get(source) ?? (await draw(source))
      if (shownIn.get(dom) !== shown) return
      if (drawing !== known) show(drawing)
      if ('error' in drawing || drawing.saysMore) view.dispatch({ effects: diagramSaysMore.of(source) })
      view.requestMeasure()
    }
    clearTimeout(before?.timer)
    const known = kept.get(source)
    const shown: Shown = {
      ...before,
      source,
      timer: window.setTimeout(() => void finish(), known ? 0 : delay),
    }
    shownIn.set(dom, shown)
    if (known) show(known)
  }
}
