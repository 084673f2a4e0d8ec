import { StateEffect, StateField } from '@codemirror/state'
import { EditorView, showTooltip, type Tooltip } from '@codemirror/view'
import { element } from './element'

const say = StateEffect.define<string>()

/** The effects that tell a person why something was not done. */
export const notify = (message: string) => [say.of(message), EditorView.announce.of(message)]

/** It stands at the cursor until that moves. */
export const notice = StateField.define<Tooltip | null>({
  create: () => null,
  update(shown, { effects, selection, docChanged, newSelection }) {
    const message = effects.find((effect) => effect.is(say))?.value
    if (!message) return selection || docChanged ? null : shown
    return {
      pos: newSelection.main.head,
      create: () => ({ dom: element('div', 'cm-card cm-card-section', message) }),
    }
  },
  provide: (field) => showTooltip.from(field),
})
