import { type EditorView, ViewPlugin } from '@codemirror/view'
import { isComposing } from '../../ui/keys'
import { notify } from '../notice'
import { typeOver } from './typing'

/** The part of the EditContext API that is used here. TypeScript does not describe it yet. */
interface EditContext extends EventTarget {
  readonly text: string
  updateText(from: number, to: number, text: string): void
  updateSelection(from: number, to: number): void
  updateControlBounds(bounds: DOMRect): void
  updateSelectionBounds(bounds: DOMRect): void
  updateCharacterBounds(from: number, bounds: DOMRect[]): void
}
declare const EditContext: (new () => EditContext) | undefined

/** Korean ends one syllable and begins the next with the same key, so a composition's end is final only after this. */
const settleMs = 60

/**
 * An input method cannot be refused, and moving the focus cancels it and loses its keys. So a read-only editor gives
 * it an EditContext to write in, which leaves the page alone, and the comment starts with the finished words.
 */
function createContext(view: EditorView, context: EditContext) {
  let timer: number | undefined
  function handOver() {
    clearTimeout(timer)
    const { text } = context
    if (!text) return
    context.updateText(0, text.length, '')
    context.updateSelection(0, 0)
    typeOver(view, 'comment', { text })
  }
  function show() {
    const { main } = view.state.selection
    const caret = view.coordsAtPos(main.head)
    const bounds = caret ? new DOMRect(caret.left, caret.top, 1, caret.bottom - caret.top) : new DOMRect()
    context.updateControlBounds(view.scrollDOM.getBoundingClientRect())
    context.updateSelectionBounds(bounds)
    context.updateCharacterBounds(0, Array<DOMRect>(context.text.length).fill(bounds))
    if (main.empty) typeOver(view, 'comment')
    else if (context.text) view.dispatch({ effects: notify(context.text) })
  }
  let composing = false
  context.addEventListener('compositionstart', () => {
    composing = true
    clearTimeout(timer)
  })
  context.addEventListener('textupdate', () => (composing ? show() : handOver()))
  context.addEventListener('compositionend', () => {
    composing = false
    timer = window.setTimeout(handOver, settleMs)
  })
  return { context, handOver, stop: () => clearTimeout(timer) }
}

export const reviewComposing = ViewPlugin.define(
  (view) => {
    const content: HTMLElement & { editContext?: EditContext | null } = view.contentDOM
    // On Android, CodeMirror has a context of its own.
    const input =
      typeof EditContext === 'undefined' || content.editContext
        ? undefined
        : createContext(view, new EditContext())
    function update() {
      const wanted = view.state.readOnly ? (input?.context ?? null) : null
      if (input && content.editContext !== wanted) content.editContext = wanted
    }
    update()
    return { input, update, destroy: () => input?.stop() }
  },
  {
    eventObservers: {
      keydown(event) {
        if (!isComposing(event)) this.input?.handOver()
      },
      // Only Firefox and Safari compose in the page. There the comment's field takes the composition over.
      compositionstart: (_, view) => void typeOver(view, 'comment'),
    },
  },
)
