import { standardKeymap } from '@codemirror/commands'
import { syntaxHighlighting } from '@codemirror/language'
import { openSearchPanel } from '@codemirror/search'
import { EditorState, type Extension, StateEffect } from '@codemirror/state'
import { drawSelection, EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view'
import { classHighlighter } from '@lezer/highlight'
import { type Ref, useImperativeHandle, useLayoutEffect, useRef, useState } from 'react'
import type { Lines } from '#shared/checks/reference'
import type { CodeQuote } from '#shared/review/model'
import { diffText } from '#shared/review/text/diff'
import { find } from '../../editor/tools/find'
import { hangingLines } from './hanging'
import { languageOf } from './language'
import { goToLines, markedLines, markedRange } from './marked-lines'
import './viewer.css'

export interface CodeViewHandle {
  /** The selected lines, whole. With no selection, they are the marked lines if the cursor is in them, or else the cursor's line. */
  selection(): CodeQuote
  /** The word at the cursor. */
  word(): string | undefined
  find(): void
}

interface CodeViewProps {
  /** It names the view and chooses the language. Give the view a new `key` for each file. */
  path: string
  text: string
  /** The view goes there whenever this is another object. */
  place: { lines?: Lines }
  /** Read once, when the view is made. */
  extensions?: Extension
  ref?: Ref<CodeViewHandle>
}

const common = [
  EditorState.readOnly.of(true),
  // Text that is not editable leaves single letters to the window's keys. The cursor must then be drawn.
  EditorView.editable.of(false),
  drawSelection(),
  EditorView.lineWrapping,
  hangingLines,
  lineNumbers(),
  markedLines,
  highlightSpecialChars({ addSpecialChars: /[\u202a-\u202e\u2066-\u2069]/ }),
  syntaxHighlighting(classHighlighter),
  find,
  EditorState.phrases.of({ 'Find in the plan': 'Find in the file' }),
  keymap.of(standardKeymap),
]

function selectionIn(state: EditorState) {
  const { doc, selection } = state
  const { head, empty } = selection.main
  const marked = markedRange(state)
  const around = marked && marked.from <= head && head <= marked.to ? marked : doc.lineAt(head)
  const { from, to } = empty ? around : selection.main
  const first = doc.lineAt(from)
  // A selection that ends at the start of a line does not take that line in.
  const text = doc.sliceString(first.from, doc.lineAt(Math.max(from, to - 1)).to).trimEnd()
  return { first: first.number, last: doc.lineAt(first.from + text.length).number, text }
}

const handleOf = (view: EditorView, path: string): CodeViewHandle => ({
  selection: () => ({ path, ...selectionIn(view.state) }),
  word() {
    const word = view.state.wordAt(view.state.selection.main.from)
    return word ? view.state.sliceDoc(word.from, word.to) : undefined
  },
  find: () => void openSearchPanel(view),
})

/** Shows code to read. It knows nothing of plans, or of where its text comes from. */
export function CodeView({ path, text, place, extensions = [], ref }: CodeViewProps) {
  const parent = useRef<HTMLDivElement>(null)
  const [view] = useState(() => {
    const attributes = EditorView.contentAttributes.of({ 'aria-label': `Code of ${path}`, tabindex: '0' })
    return new EditorView({ doc: text, extensions: [common, attributes, extensions] })
  })

  useLayoutEffect(() => {
    parent.current?.append(view.dom)
    void languageOf(path).then(
      (language) => language && view.dispatch({ effects: StateEffect.appendConfig.of(language) }),
    )
    return () => view.destroy()
  }, [view, path])
  // Only what differs is replaced, so that the scroll position, the selection and the marked lines stay with their code.
  useLayoutEffect(() => view.dispatch({ changes: diffText(view.state.doc.toString(), text) }), [view, text])
  useLayoutEffect(() => goToLines(view, place.lines), [view, place])
  useImperativeHandle(ref, () => handleOf(view, path), [view, path])

  return <div ref={parent} className="code-view" />
}
