import type { EditorState } from '@codemirror/state'
import { Decoration, WidgetType } from '@codemirror/view'
import { excerpt } from '#shared/checks/wording'
import { pairsAt } from '#shared/plan/markdown/pairs'
import type { Range } from '#shared/plan/text'
import type { Thread } from '#shared/review/model'
import { visible } from '#shared/review/text/visible'
import { element } from '../element'
import { markdownElement } from '../markdown-element'
import { outlineAt } from '../outline'

/** The thread's card has the rest. A guest's suggestion must not push the plan off the screen. */
const longest = 600
const mostLines = 12

/**
 * The words that a request would put in place of its text, while that still reads as it did. Once someone
 * has changed the text, striking it through would say that the request is about the new words.
 */
export function suggestedWords(state: EditorState, { request, target }: Thread, { from, to }: Range) {
  if ((request?.kind !== 'replace' && request?.kind !== 'edit') || target.kind === 'plan') return undefined
  const { quote } = target.kind === 'text' ? target.anchor : target.step.anchor
  return to - from === quote.length && state.sliceDoc(from, to) === quote ? request.text : undefined
}

/** The parts of a deletion to strike through. A link whose first words stay keeps its target, which is in sight. */
export function struckParts(state: EditorState, { from, to }: Range): Range[] {
  const line = state.doc.lineAt(from)
  const at = from - line.from
  const link = pairsAt(line.text, at).find(
    ({ kind, words }) => kind === 'link' && words.from <= at && at < words.to && line.from + words.to < to,
  )
  if (!link || outlineAt(state, from).fences.length > 0) return [{ from, to }]
  return [
    { from, to: line.from + link.words.to },
    { from: Math.min(line.from + link.to, to), to },
  ]
}

class Insertion extends WidgetType {
  constructor(
    readonly thread: Thread,
    readonly words: string,
  ) {
    super()
  }

  override eq = (other: Insertion) => other.thread.id === this.thread.id && other.words === this.words
  override ignoreEvent = () => false

  toDOM() {
    const start = this.words.slice(0, longest).split('\n', mostLines).join('\n')
    const name = element('small', '', `${visible(excerpt(this.thread.author.name, 20))} suggests`)
    const node = element('ins', 'cm-suggested', markdownElement(start), start !== this.words && '…', name)
    node.title = 'A suggestion. It is not in the plan'
    node.dataset.thread = this.thread.id
    return node
  }
}

/** A widget, so that selecting, finding and copying pass over it. */
export const insertion = (thread: Thread, words: string) =>
  Decoration.widget({ widget: new Insertion(thread, words), side: 1 })
