import * as Y from 'yjs'
import { insertAt, type TextChange } from '#shared/plan/text'
import { changeText } from '#shared/review/documents'
import type { SetAside } from '#shared/review/model'
import { layoutOf } from '#shared/review/anchors/positions'
import { changePassages, passagesIn, passagesOf, placeOf } from './notices'
import { differs, runTogether } from './words'

/** Where a person had typed last, in words that a write then replaced. */
export interface Caret {
  /** The id that their next keystroke will have, and that of their last. */
  next: Y.ID
  last: Y.ID
  /** The old words on each side of the caret. */
  before: string
  after: string
  /** Absent where only white space changed. */
  passage?: string
}

const offsetAfter = (doc: Y.Doc, id: Y.ID) =>
  layoutOf(doc).offsetOf(new Y.RelativePosition(null, null, id, -1)) ?? -1

/** The carets in what these changes are about to replace. The host's own forks have ids above every client's. */
export function caretsIn(doc: Y.Doc, changes: (TextChange & { id: string })[]): Caret[] {
  const { text } = layoutOf(doc)
  return [...doc.store.clients].flatMap(([client, structs]) => {
    const last = structs.findLast((struct): struct is Y.Item => !struct.deleted)?.lastId
    const at = last ? offsetAfter(doc, last) : -1
    const change = changes.find(({ from, to }) => from < at && at <= to)
    if (!last || !change || client >= 2 ** 32) return []
    const [before, after] = [text.slice(change.from, at), text.slice(at, change.to)]
    const passage = differs(before + after, change.insert) ? change.id : undefined
    return { next: Y.createID(client, Y.getState(doc.store, client)), last, before, after, passage }
  })
}

export const hasTyped = (doc: Y.Doc, { next }: Caret) => Y.getState(doc.store, next.client) > next.clock

/** The next keystroke's range and text, if it goes on at the caret. */
export function keystrokeAt(doc: Y.Doc, { next, last }: Caret) {
  const item = Y.getItem(doc.store, next)
  const from = offsetAfter(doc, next) - 1
  const to = offsetAfter(doc, item.lastId)
  const { text } = layoutOf(doc)
  return !item.deleted && from === offsetAfter(doc, last)
    ? { from, to, keys: text.slice(from, to) }
    : undefined
}

/**
 * Someone types on where a write has just replaced their words. White space that a formatter trimmed comes back at once.
 * Otherwise the new typing is kept apart from the file's words, on a line of its own if the old words had one, and the
 * passage is split around it, so that putting back completes the sentence.
 */
export function typeOn(fork: Y.Doc, caret: Caret, notices: SetAside[]): SetAside[] {
  const [typed, { text }, head, tail] = [keystrokeAt(fork, caret), layoutOf(fork), caret.before, caret.after]
  if (!typed) return notices
  const { from, to, keys } = typed
  if (!caret.passage && /^\S/.test(keys)) changeText(fork, [insertAt(from, head)], 'disk')
  const passage = passagesOf(notices).find(({ id }) => id === caret.passage)
  if (!passage || !text.endsWith(passage.anchor.before.slice(-8), from)) return notices

  const place = placeOf(fork, passage)
  // They replaced some of the file's words, so they have seen the write.
  if (place.to - place.from < passage.anchor.quote.length) return notices
  const theirs = place.from === to ? place.to - place.from : 0
  const gap = (part: string, isApart: boolean, first: string, second: string) => {
    if (first.endsWith('\n') || second.startsWith('\n')) return ''
    return /\n+/.exec(part)?.[0] ?? (isApart && runTogether(first, second) ? ' ' : '')
  }
  const before = gap(head, /\s/.test(head), text.slice(0, from), keys)
  const after = gap(tail, theirs > 0 || /\s/.test(tail), keys.slice(-1), text.slice(to))
  changeText(fork, [insertAt(from, before), insertAt(to, after)], 'disk')
  const [end, passageAt] = [to + before.length, passagesIn(fork)]
  const parts = [
    passageAt(passage.id, { from, to: from + before.length }, head),
    passageAt(`${passage.id}+`, { from: end, to: end + after.length + theirs }, tail, 0),
  ].filter(({ ours, anchor }) => ours !== anchor.quote)
  return changePassages(notices, (each) => (each === passage ? parts : each))
}

/** The ids of the passages that `disk` has at their place again, though without what has been typed after them since. */
export function returningHalves(doc: Y.Doc, notices: SetAside[], disk: string): string[] {
  const { text } = layoutOf(doc)
  return passagesOf(notices).flatMap((passage) => {
    const { from, to } = placeOf(doc, passage)
    const half = text.slice(Math.max(0, from - 12), from) + passage.ours
    const returns = !text.slice(from, to).trim() && disk.includes(half) && !text.includes(half)
    return returns && !disk.includes(half + text.slice(to, to + 4)) ? passage.id : []
  })
}
