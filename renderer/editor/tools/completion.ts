import { acceptCompletion, autocompletion } from '@codemirror/autocomplete'
import { Prec } from '@codemirror/state'
import { keymap } from '@codemirror/view'
import { suggestions } from './suggestions'
import './completion.css'

export const completion = [
  autocompletion({
    override: suggestions.map((source) => (context) => (context.state.readOnly ? null : source(context))),
    icons: false,
    // A folder or a key leads straight on to what may follow it.
    activateOnCompletion: ({ label, apply }) => label.endsWith('/') || typeof apply === 'string',
  }),
  Prec.highest(keymap.of([{ key: 'Tab', run: acceptCompletion }])),
]
