import type * as Y from 'yjs'
import { insertAt, type Range } from '#shared/plan/text'
import { changeText } from '#shared/review/documents'
import type { SetAsidePassage } from '#shared/review/model'
import { layoutOf } from '#shared/review/positions'
import { passagesIn } from './notices'
import { rangeOf, type Piece } from './pieces'
import { differs, runTogether } from './words'

interface TypingOn {
  /** The words that a write replaced, and where the person's caret was in them. */
  old: string
  caret: number
  /** The write's words, which the keystroke is just before. */
  place: Range
  keystroke: Piece
  /** What is set aside of the old words, unless that is settled. */
  passage?: SetAsidePassage
}

/**
 * Someone types on where a write has just replaced their words. White space that a formatter trimmed comes back at once.
 * Otherwise the new typing is kept apart from the file's words, on a line of its own if the old words had one, and the
 * passage is split around it, so that putting back completes the sentence. Returns the parts.
 */
export function typeOn(fork: Y.Doc, { old, caret, place, keystroke, passage }: TypingOn): SetAsidePassage[] {
  const { text } = layoutOf(fork)
  const typed = rangeOf(fork, keystroke)
  const [left, theirs] = [text.slice(0, typed.from), text.slice(place.from, place.to)]
  const [head, tail] = [old.slice(0, caret), old.slice(caret)]
  if (!differs(old, theirs) && /^\S/.test(keystroke.text))
    changeText(fork, [insertAt(typed.from, head)], 'disk')
  if (!passage) return []
  if (passage.ours !== old || !left.endsWith(passage.anchor.before.slice(-8))) return [passage]

  const gap = (part: string, isApart: boolean, first: string, second: string) => {
    if (first.endsWith('\n') || second.startsWith('\n')) return ''
    return /\n+/.exec(part)?.[0] ?? (isApart && runTogether(first, second) ? ' ' : '')
  }
  const before = gap(head, /\s/.test(head), left, keystroke.text)
  const after = gap(tail, theirs !== '' || /\s/.test(tail), keystroke.text.slice(-1), text.slice(typed.to))
  changeText(fork, [insertAt(typed.from, before), insertAt(typed.to, after)], 'disk')
  const end = typed.to + before.length
  const passageAt = passagesIn(fork)
  return [
    passageAt(passage.id, { from: typed.from, to: typed.from + before.length }, head),
    passageAt(`${passage.id}+`, { from: end, to: end + after.length + theirs.length }, tail, 0),
  ].filter(({ ours, anchor }) => ours !== anchor.quote)
}
