import { type EditorState, StateEffect, StateField } from '@codemirror/state'
import { EditorView, ViewPlugin } from '@codemirror/view'
import type { Range } from '#shared/plan/text'
import { reasonsToShow } from '../fold-reasons'
import type { Hidden } from './parts'
import { touch } from './ranges'

const setPressed = StateEffect.define<boolean>()
const setFocused = StateEffect.define<boolean>()

interface Caret {
  /** The selection that decides which markup shows. */
  range: Range & { head: number }
  pressed: boolean
  focused: boolean
}

/** Follows the selection, but not while a mouse button is down: text that moved in mid-click would turn it into a drag. */
export const caretField = StateField.define<Caret>({
  create: ({ selection }) => ({ range: selection.main, pressed: false, focused: false }),
  update(last, { effects, newSelection, docChanged }) {
    const pressed = effects.findLast((effect) => effect.is(setPressed))?.value ?? last.pressed
    const focused = effects.findLast((effect) => effect.is(setFocused))?.value ?? last.focused
    const range = pressed && !docChanged ? last.range : newSelection.main
    const same = range === last.range && pressed === last.pressed && focused === last.focused
    return same ? last : { range, pressed, focused }
  },
})

const followMouse = ViewPlugin.define(
  (view) => {
    const listening = new AbortController()
    const release = () => {
      if (view.state.field(caretField).pressed)
        view.dispatch({ effects: [setPressed.of(false), setFocused.of(view.hasFocus)] })
    }
    for (const name of ['mouseup', 'dragend', 'keydown', 'blur'])
      addEventListener(name, release, { signal: listening.signal })
    return { destroy: () => listening.abort() }
  },
  {
    eventObservers: {
      mousedown({ button }, view) {
        if (button === 0) view.dispatch({ effects: setPressed.of(true) })
      },
    },
  },
)

export const followCaret = [
  caretField,
  followMouse,
  EditorView.focusChangeEffect.of((state, focusing) =>
    state.field(caretField).pressed ? null : setFocused.of(focusing),
  ),
]

/**
 * The rule for bringing back hidden text. In Edit mode it shows while the caret touches its owner. In either mode it
 * shows while the selection lies wholly inside it, as a search hit may.
 */
export function showingIn(state: EditorState) {
  const { range, focused } = state.field(caretField)
  const editing = focused && !state.readOnly
  // A selection that is being stretched would otherwise move the text under its own end.
  const caret = range.from === range.to ? range : undefined
  return ({ from, to, owner, folded }: Hidden) => {
    if (!owner) return false
    if (folded && reasonsToShow(state, owner).length > 0) return true
    return caret ? editing && touch(caret, owner) : from <= range.from && range.to <= to
  }
}
