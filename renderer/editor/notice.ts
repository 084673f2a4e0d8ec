import { StateEffect, StateField } from '@codemirror/state'
import { EditorView, showTooltip, type Tooltip } from '@codemirror/view'
import { element } from './element'
import { propsChanged } from './props'

const say = StateEffect.define<string>()

/** The effects that tell a person why something was not done. */
export const notify = (message: string) => [say.of(message), EditorView.announce.of(message)]

/** It stands at the cursor until that moves, the keyboard goes elsewhere or the mode changes. */
export const notice = StateField.define<Tooltip | null>({
  create: () => null,
  update(shown, transaction) {
    const { effects, selection, docChanged, newSelection } = transaction
    const message = effects.find((effect) => effect.is(say))?.value
    if (message === undefined)
      return selection || docChanged || propsChanged(transaction, 'mode') ? null : shown
    if (!message) return null
    return {
      pos: newSelection.main.head,
      create: () => ({ dom: element('div', 'cm-card cm-card-section', message) }),
    }
  },
  provide: (field) => [
    showTooltip.from(field),
    EditorView.focusChangeEffect.of((state, focusing) =>
      !focusing && state.field(field) ? say.of('') : null,
    ),
  ],
})
