import { defaultKeymap } from '@codemirror/commands'
import { keymap } from '@codemirror/view'

const belongsToWindow = /^(Mod-Enter|Alt-[a-z])$/i

/** Tab is not among them, so that outside a table it leads out of the editor. */
export const editingKeys = keymap.of(defaultKeymap.filter(({ key = '' }) => !belongsToWindow.test(key)))
