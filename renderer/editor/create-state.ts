import { EditorState } from '@codemirror/state'
import { EditorView, lineNumbers } from '@codemirror/view'
import { textOf } from '#shared/review/documents'
import { annotating } from './annotating'
import type { EditorProps } from './contract'
import { findings } from './findings/findings'
import { highlights } from './highlights'
import { inputGuard } from './input-guard'
import { invisibles } from './invisibles'
import { editingKeys } from './keys'
import { firstProps, propsField, propsOf } from './props'
import { selection } from './selection'
import { sharedText } from './shared-text'

export const createState = (props: EditorProps) =>
  EditorState.create({
    doc: textOf(props.doc).toJSON(),
    extensions: [
      firstProps.of(props),
      propsField,
      EditorState.readOnly.from(propsField, ({ readOnly }) => readOnly),
      EditorView.editorAttributes.of(({ state }) => ({
        class: propsOf(state).plain ? 'cm-plain' : 'cm-typeset',
      })),
      EditorView.contentAttributes.of({ 'aria-label': 'Plan text', tabindex: '0' }),
      EditorView.lineWrapping,
      lineNumbers(),
      sharedText(props),
      inputGuard,
      invisibles,
      selection,
      findings,
      highlights,
      annotating,
      editingKeys,
    ],
  })
