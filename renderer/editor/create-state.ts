import { EditorState } from '@codemirror/state'
import { EditorView, lineNumbers, tooltips } from '@codemirror/view'
import { textOf } from '#shared/review/documents'
import { annotating } from './annotating'
import type { EditorProps } from './contract'
import { caretReturns } from './caret-returns'
import { hiddenEdges } from './editing/hidden-edges'
import { keepCaret } from './editing/keep-caret'
import { keepMarks } from './editing/keep-marks'
import { tableEditing } from './editing/table-editing'
import { findings } from './findings/findings'
import { folding } from './folding'
import { folds } from './folds/folds'
import { highlights } from './highlights'
import { inputGuard } from './input-guard'
import { invisibles } from './invisibles'
import { editingKeys } from './keys'
import { notice } from './notice'
import { onDemand } from './on-demand'
import { parsed } from './outline'
import { firstProps, propsField, propsOf } from './props'
import { reviewComposing } from './review/composing'
import { reviewTyping } from './review/typing'
import { selection } from './selection'
import { sharedText } from './shared-text'
import { modeTheme } from './switch-mode'
import { typeset } from './typeset/typeset'

export const createState = (props: EditorProps) =>
  EditorState.create({
    doc: textOf(props.doc).toJSON(),
    extensions: [
      firstProps.of(props),
      propsField,
      parsed,
      EditorState.readOnly.from(propsField, ({ readOnly, mode }) => readOnly || mode === 'review'),
      EditorView.editorAttributes.of(({ state }) => ({
        class: `cm-mode-${propsOf(state).mode} ${propsOf(state).mode === 'source' ? 'cm-plain' : 'cm-typeset'}`,
      })),
      EditorView.contentAttributes.of({ 'aria-label': 'Plan text', tabindex: '0' }),
      modeTheme(props.mode),
      EditorView.lineWrapping,
      // The pane cuts off whatever reaches past it.
      tooltips({ tooltipSpace: ({ dom }) => dom.getBoundingClientRect() }),
      lineNumbers(),
      sharedText(props),
      caretReturns,
      inputGuard,
      reviewTyping,
      reviewComposing,
      notice,
      invisibles,
      selection,
      findings,
      highlights,
      annotating,
      folding,
      folds,
      onDemand,
      props.extensions ?? [],
      editingKeys,
      hiddenEdges,
      keepCaret,
      keepMarks,
      tableEditing,
      // Last, so that its elements enclose the others': a table cell must stay in one piece.
      typeset,
    ],
  })
