import { Compartment, type Extension } from '@codemirror/state'
import { EditorView, keymap } from '@codemirror/view'
import { dropHeldKeys, holdKeys } from '../ui/hold-keys'
import { loadable, loadFailure } from '../ui/on-demand'
import { complain } from '../ui/toasts'

/** An extension that stays out of the start-up bundle until `load` is called for a view. */
function lazy(fetch: () => Promise<Extension>) {
  loadable(fetch)
  const compartment = new Compartment()
  const nothing: Extension = []
  const missing = (view: EditorView) => compartment.get(view.state) === nothing
  return {
    slot: compartment.of(nothing),
    async load(view: EditorView) {
      if (!missing(view)) return
      const extension = await fetch()
      if (missing(view)) view.dispatch({ effects: compartment.reconfigure(extension) })
    },
  }
}

const find = lazy(async () => (await import('./tools/find')).find)
const help = lazy(async () => (await import('./tools/help')).help)
const completion = lazy(async () => (await import('./tools/completion')).completion)
const lists = lazy(async () => (await import('./tools/lists')).lists)

const search = loadable(() => import('@codemirror/search'))

export async function openFind(view: EditorView) {
  holdKeys('.cm-find')
  try {
    const [{ openSearchPanel }] = await Promise.all([search(), find.load(view)])
    openSearchPanel(view)
  } catch {
    complain(loadFailure)
  } finally {
    dropHeldKeys()
  }
}

/** Each tool arrives at the first sign that it may be wanted. */
export const onDemand = [
  [find, help, completion, lists].map(({ slot }) => slot),
  EditorView.domEventObservers({
    pointerover: (_, view) => void help.load(view),
    focus(_, view) {
      for (const tool of [find, completion, lists]) void tool.load(view)
    },
  }),
  keymap.of([{ key: 'Mod-f', run: (view) => (void openFind(view), true) }]),
]
