import { Decoration, EditorView } from '@codemirror/view'
import type { Range } from '#shared/plan/text'
import type { Thread } from '#shared/review/model'
import { anchored } from './anchored'
import { propsOf } from './props'
import { viewportDecorations } from './viewport-decorations'

const threads = anchored('threads', ({ target }) =>
  target.kind === 'text' ? target.anchor : target.kind === 'step' ? target.step.anchor : undefined,
)
const outside = anchored('outside', (anchor) => anchor)
const conflicts = anchored('conflicts', (anchor) => anchor)

function lookOf({ request }: Thread) {
  if (request?.kind === 'delete' || request?.kind === 'keep') return request.kind
  return request?.kind === 'replace' || request?.kind === 'edit' ? 'replace' : 'comment'
}

const mark = ({ from, to }: Range, className: string, attributes?: Record<string, string>) =>
  from < to ? Decoration.mark({ class: className, attributes }).range(from, to) : []

const marks = viewportDecorations(
  (state) => [
    ...[threads, outside, conflicts].map(({ field }) => state.field<unknown>(field)),
    propsOf(state).activeThread,
  ],
  (state, viewport) => [
    ...outside.within(state, viewport).flatMap((range) => mark(range, 'cm-outside')),
    ...conflicts.within(state, viewport).flatMap((range) => mark(range, 'cm-conflict')),
    ...threads.within(state, viewport).flatMap(({ item, ...range }) => {
      const active = item.id === propsOf(state).activeThread ? ' cm-thread-active' : ''
      return mark(range, `cm-thread cm-thread-${lookOf(item)}${active}`, { 'data-thread': item.id })
    }),
  ],
)

const openOnClick = EditorView.domEventHandlers({
  click({ target }, { state }) {
    const id = target instanceof Element && target.closest<HTMLElement>('.cm-thread')?.dataset.thread
    if (id && state.selection.main.empty) propsOf(state).onThread(id)
  },
})

/** Marks the text of open threads, what another program wrote, and what is in conflict. */
export const highlights = [threads.field, outside.field, conflicts.field, marks, openOnClick]
