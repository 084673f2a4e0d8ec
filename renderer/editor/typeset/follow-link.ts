import type { EditorState } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { headingNamed, readTarget } from '#shared/plan/markdown/link-targets'
import { messageOf } from '#shared/protocol/refusal'
import { complain } from '../../ui/toasts'
import { parsed } from '../outline'
import { propsOf } from '../props'
import { revealing } from '../reveal'

/** Where a heading or a footnote's text stands. */
function placeOf(state: EditorState, fragment: string) {
  const last = state.field(parsed)
  if (!last) return undefined
  const { text, headings } = last.plan
  const note = fragment.startsWith('^') ? text.toLowerCase().indexOf(`\n[${fragment}]:`) + 1 : 0
  const at = note || headingNamed(headings, fragment)?.range.from
  return at === undefined ? undefined : last.since.mapPos(at)
}

function follow(view: EditorView, written: string) {
  const target = readTarget(written)
  const { project } = propsOf(view.state)
  if (target.kind === 'web') window.open(target.url, '_blank', 'noopener,noreferrer')
  else if (target.kind === 'other') complain('Planroom opens only web addresses and files of the project.')
  else if (target.path === '') {
    const at = placeOf(view.state, target.fragment)
    if (at === undefined) complain(`This plan has no heading “${target.fragment}”.`)
    else view.dispatch({ selection: { anchor: at }, effects: revealing(view, { from: at, to: at }) })
  } else if (project) project.follow(written).catch((error: unknown) => complain(messageOf(error)))
  else complain('Only the plan’s owner can open the files that it links to.')
}

const targetAt = (node: EventTarget | null) =>
  (node instanceof Text ? node.parentElement : (node as Element | null))?.closest<HTMLElement>(
    '[data-target]',
  )?.dataset.target

/** A click follows a link in Review mode. Where a click places the caret for typing, it takes Ctrl or ⌘. */
export const followLinks = EditorView.domEventHandlers({
  click({ target, ctrlKey, metaKey }, view) {
    const { selection, readOnly } = view.state
    const written = targetAt(target)
    // A reference to code and a thread have clicks of their own.
    const taken = (target as Element).closest(
      ctrlKey || metaKey ? '.cm-reference' : '.cm-reference, .cm-thread',
    )
    if (written !== undefined && !taken && selection.main.empty && (readOnly || ctrlKey || metaKey))
      follow(view, written)
  },
  keydown({ key, altKey }, view) {
    const written =
      key === 'Enter' && altKey ? targetAt(view.domAtPos(view.state.selection.main.head).node) : undefined
    if (written !== undefined) follow(view, written)
    return written !== undefined
  },
})
