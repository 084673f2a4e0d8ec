import { type EditorState, StateField } from '@codemirror/state'
import { type EditorView, keymap, showTooltip, type Tooltip } from '@codemirror/view'
import type { Range } from '#shared/plan/text'
import type { Annotation, Opening } from './contract'
import { button, element, named } from './element'
import { propsOf } from './props'
import { withWholeMarks } from './whole-marks'

const actions: { kind: Annotation; label: string; letter: string }[] = [
  { kind: 'comment', label: 'Comment', letter: 'm' },
  { kind: 'replace', label: 'Suggest', letter: 's' },
  { kind: 'delete', label: 'Delete', letter: 'd' },
]

/** Blank space alone could not be quoted to the agent. */
const hasWords = (state: EditorState, { from, to }: Range) =>
  to - from > 1000 || /\S/.test(state.sliceDoc(from, to))

/** With nothing selected, it takes the words of the cursor's line. */
export function annotate({ state }: EditorView, kind: Annotation, opening?: Opening) {
  const { onAnnotate, mode } = propsOf(state)
  let { from, to } = state.selection.main
  if (from === to) {
    const line = state.doc.lineAt(from)
    from = line.to - line.text.trimStart().length
    to = line.from + line.text.trimEnd().length
  }
  if (!onAnnotate || !hasWords(state, { from, to })) return false
  onAnnotate(kind, mode === 'review' ? withWholeMarks(state, { from, to }, kind) : { from, to }, opening)
  return true
}

function createToolbar(view: EditorView) {
  const modifiers = navigator.userAgent.includes('Mac') ? '⌥⌘' : 'Ctrl+Alt+'
  const buttons = actions.map(({ kind, label, letter }) => {
    const node = button('', () => annotate(view, kind), label)
    node.title = `${label} (${modifiers}${letter.toUpperCase()})`
    return node
  })
  const dom = named(element('div', 'cm-selection-tools', ...buttons), 'group', 'Annotate the selection')
  return { dom, offset: { x: 0, y: 6 } }
}

/** Shown for a selection that the person made, and not for one that a search or the window made. */
const toolbar = StateField.define<Tooltip | null>({
  create: () => null,
  update(shown, transaction) {
    const { state, selection } = transaction
    const { head, from, to } = state.selection.main
    const chosen = selection
      ? transaction.isUserEvent('select') && !transaction.isUserEvent('select.search')
      : shown
    if (!chosen || !hasWords(state, { from, to }) || !propsOf(state).onAnnotate) return null
    // It stands at the moving end, clear of the selected lines.
    const oneLine = state.doc.lineAt(from).to >= to
    const pos = oneLine ? from : head
    return shown?.pos === pos ? shown : { pos, above: pos === from, create: createToolbar }
  },
  provide: (field) => showTooltip.from(field),
})

export const annotating = [
  toolbar,
  keymap.of(
    actions.map(({ kind, letter }) => ({ key: `Mod-Alt-${letter}`, run: (view) => annotate(view, kind) })),
  ),
]
