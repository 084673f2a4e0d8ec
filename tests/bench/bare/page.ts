import { markdown } from '@codemirror/lang-markdown'
import { EditorView } from '@codemirror/view'
import { createElement } from 'react'
import { createRoot } from 'react-dom/client'
import { yCollab } from 'y-codemirror.next'
import * as Y from 'yjs'
import { markPainted } from '../../../renderer/workspace/marks'

/** The floor: React, CodeMirror and Yjs paint 100 short sections, with no host and no file. */
function mount(parent) {
  const text = new Y.Doc().getText()
  text.insert(
    0,
    Array.from({ length: 100 }, (_, index) => `## Section ${index}\n\nA short line.\n`).join('\n'),
  )
  new EditorView({ parent, doc: text.toJSON(), extensions: [markdown(), yCollab(text, null)] }).focus()
  markPainted('plan')
}

createRoot(document.getElementById('root')).render(createElement('div', { ref: mount }))
