import * as Y from 'yjs'
import { insertAt, type Range } from '#shared/plan/text'
import { layoutOf } from '#shared/review/anchors/positions'
import { changeText } from '#shared/review/documents'
import { edited } from './merge'
import { cut, isAside, joined, splitBefore, withHidden, type Piece, type Weave } from './weave'

/** Where a person had typed last, in words that a write then removed. */
export interface Caret {
  /** The id that their next keystroke will have, and that of their last. */
  next: Y.ID
  last: Y.ID
  /** The removed words on each side of the caret. */
  head: string
  tail: string
  /** The characters before the caret once those were gone. Whoever changes them has moved on. */
  lead: string
}

const offsetAfter = (doc: Y.Doc, id: Y.ID) =>
  layoutOf(doc).offsetOf(new Y.RelativePosition(null, null, id, -1)) ?? -1

const leadOf = (doc: Y.Doc, at: number) => layoutOf(doc).text.slice(Math.max(0, at - 8), at)

/** Deletes what is leaving the weave, and returns the carets that were in them. The host's own forks have ids above every client's. */
export function deleteLeaving(doc: Y.Doc, weave: Weave): Caret[] {
  let end = -1
  const present = weave.filter(({ shown, leaving }) => shown || leaving)
  const deletions = splitBefore(present, (piece, last) => piece.shown !== last.shown).flatMap((run) => {
    const [from, to] = [Math.max(0, end), (end += joined(run).length)]
    return run[0]?.shown ? [] : { from, to, insert: '' }
  })
  if (deletions.length === 0) return []
  const { text } = layoutOf(doc)
  const carets = [...doc.store.clients].flatMap(([client, structs]) => {
    const last = structs.findLast((struct): struct is Y.Item => !struct.deleted)?.lastId
    const at = last ? offsetAfter(doc, last) : -1
    const range = deletions.find(({ from, to }) => from < at && at <= to)
    if (!last || !range || client >= 2 ** 32) return []
    const next = Y.createID(client, Y.getState(doc.store, client))
    return { next, last, head: text.slice(range.from, at), tail: text.slice(at, range.to) }
  })
  changeText(doc, deletions, 'disk')
  return carets.map((caret) => ({ ...caret, lead: leadOf(doc, offsetAfter(doc, caret.last)) }))
}

export const hasTyped = (doc: Y.Doc, { next }: Caret) => Y.getState(doc.store, next.client) > next.clock

/** The next keystroke's range, if it goes on at the caret. */
export function keystrokeAt(doc: Y.Doc, { next, last, lead }: Caret): Range | undefined {
  const item = Y.getItem(doc.store, next)
  const from = offsetAfter(doc, next) - 1
  return !item.deleted && from === offsetAfter(doc, last) && leadOf(doc, from) === lead
    ? { from, to: offsetAfter(doc, item.lastId) }
    : undefined
}

/**
 * Someone types on where a write has just removed their words. White space that a formatter trimmed comes back at once.
 * Otherwise the new typing is kept apart from the file's words, on a line of its own if the old words had one. It is woven
 * in at the caret, so that putting back completes the sentence.
 */
export function typeOn(fork: Y.Doc, weave: Weave, caret: Caret): Weave {
  const [typed, { text }, { head, tail }] = [keystrokeAt(fork, caret), layoutOf(fork), caret]
  if (!typed) return weave
  const { from, to } = typed
  const keys = text.slice(from, to)
  const before = edited(weave, text.slice(0, from) + text.slice(to))
  const [start, end] = [withHidden(before, from) + 1, withHidden(before, from + 1)]
  const [left = [], there = [], right = []] = cut(before, [start, end - start])
  const [removed, words] = [there.filter(isAside), head.trimStart() || head]
  const at = joined(removed).lastIndexOf(words + tail)
  const isApart = /\s/.test(keys.slice(0, 1) + text.slice(from - 1, from))
  const glue = !head.trim() ? (/^\s/.test(keys) ? '' : head) : head.includes('\n') ? '\n' : isApart ? '' : ' '
  if (at === -1 && head.trim()) return weave
  changeText(fork, [insertAt(from, glue)], 'disk')
  if (at === -1) return weave
  const [first = [], second = []] = cut(removed, [at + words.length])
  const glued = first.slice(-1).map((piece) => ({ ...piece, glue: glue + keys.slice(0, 1) }))
  return [
    ...left,
    ...there.filter((piece) => !isAside(piece)),
    ...first.slice(0, -1).concat(glued),
    { text: glue + keys, by: 'added', shown: true },
    ...second.map((piece): Piece => ({ ...piece, follows: true })),
    ...right,
  ]
}

/** Once the first half of a sentence is back, the white space that kept the rest apart from the file's words goes. */
export function rejoined(weave: Weave): Weave {
  let glue: string | undefined
  return weave.flatMap((piece): Piece[] => {
    if (piece.by === 'deleted') return [piece]
    const lead = piece.by === 'added' && glue && piece.text.startsWith(glue) ? glue.slice(0, -1) : ''
    glue = piece.shown ? piece.glue : undefined
    const rest = { ...piece, text: piece.text.slice(lead.length) }
    return lead && (piece.shown || piece.leaving)
      ? [{ text: lead, by: 'deleted', shown: false, leaving: true }, rest]
      : [rest]
  })
}
