import { nanoid } from 'nanoid'
import type * as Y from 'yjs'
import { lineEnd } from '#shared/plan/lines'
import { applyChanges, replace, type Range, type TextChange } from '#shared/plan/text'
import { lastPlace, pinAnchor } from '#shared/review/anchors/anchors'
import { diffText } from '#shared/review/text/diff'
import { changeText } from '#shared/review/documents'
import type { SetAside, SetAsidePassage } from '#shared/review/model'
import { encodePosition, layoutOf } from '#shared/review/anchors/positions'
import { surroundings } from '#shared/review/anchors/quotes'
import type { LateEdit } from './late-edits'
import { landed, mergeTexts } from './merge'
import { offsetsAfter, reach, removedEdits, touching, type Removal } from './removed-edits'
import { copiesIn, runTogether, shareIn, withoutSpace, wordsIn } from './words'

/** Returns what makes the passages of a document as it is now. */
export function passagesIn(doc: Y.Doc) {
  const layout = layoutOf(doc)
  const copies = copiesIn(layout.text)
  /** An empty place holds on to the character before it, so that what is typed there follows the passage. */
  return (id: string, place: Range, ours: string, side: -1 | 0 = -1): SetAsidePassage => {
    const anchor = { ...pinAnchor(doc, place), ...surroundings(layout.text, place) }
    if (!anchor.quote) anchor.start = anchor.end = encodePosition(layout.positionAt(place.from, side))
    return { id, anchor, ours, copies: copies(ours).length }
  }
}

/** The passages for changes that have just been made. */
export function passagesFor(doc: Y.Doc, changes: (Removal & { id?: string })[]): SetAsidePassage[] {
  const passageAt = passagesIn(doc)
  const { text } = layoutOf(doc)
  return landed(changes).flatMap(({ id = nanoid(), from, to, ours }) => {
    // A line that brings its own break belongs at the end of a line, not at the start of the next.
    const back =
      from === to && ours?.startsWith('\n') && /^\n[^\n]/.test(text.slice(from - 1, to + 1)) ? 1 : 0
    return ours === undefined ? [] : passageAt(id, { from: from - back, to: to - back }, ours)
  })
}

export const passagesOf = (notices: SetAside[]) => notices.flatMap(({ passages }) => passages)

/** Replaces each passage with what `change` gives for it. A notice goes with its last passage. */
export const changePassages = (
  notices: SetAside[],
  change: (passage: SetAsidePassage) => SetAsidePassage | SetAsidePassage[],
) =>
  notices
    .map((notice) => ({ ...notice, passages: notice.passages.flatMap(change) }))
    .filter(({ passages }) => passages.length > 0)

const isSameLine = (line: string, other: string) =>
  line.startsWith('\n') && Math.min(shareIn(line, other), shareIn(other, line)) > 0.5

export const placeOf = (doc: Y.Doc, { anchor }: Pick<SetAsidePassage, 'anchor'>) =>
  lastPlace(doc, anchor) ?? { from: 0, to: 0 }

/**
 * Carries open passages over a later write, whose changes are in `fork` and not yet in `doc`. A passage takes in the
 * changes that replace its place or bring some of its words back there, and is settled once they are all back.
 */
export function afterWrite(notices: SetAside[], doc: Y.Doc, fork: Y.Doc, changes: TextChange[]) {
  const returned: TextChange[] = []
  if (notices.length === 0) return { notices, returned }
  const [before, text] = [layoutOf(doc).text, layoutOf(fork).text]
  const [after, copies, passageAt] = [offsetsAfter(changes), copiesIn(text), passagesIn(fork)]
  const copiesBefore = copiesIn(before)
  const carry = (passage: SetAsidePassage): SetAsidePassage | SetAsidePassage[] => {
    const { id, ours, anchor } = passage
    const place = placeOf(doc, passage)
    const near = touching(changes, { from: place.from - reach, to: place.to + reach })
    const lines = (!anchor.quote && ours.startsWith('\n') && ours.match(/\n+.*/g)) || []
    const isReturned = (line: string) => near.some(({ insert }) => isSameLine(line, insert))
    if (lines.length > 1 && lines.some(isReturned))
      return lines.flatMap((line, index) =>
        carry({ id: `${id}.${index}`, anchor, ours: line, copies: copiesBefore(line).length }),
      )
    const hasSlid = ({ from, to, insert }: TextChange) =>
      from <= place.to + ours.length && to >= place.from - ours.length && shareIn(ours, insert) === 1
    const isAtPlace = ({ from, to }: Range) =>
      !before.slice(to, place.from).trim() && !before.slice(place.to, from).trim()
    const taken = near.filter(
      (change) =>
        (change.from < place.to && change.to > place.from && place.to > place.from) ||
        hasSlid(change) ||
        (isAtPlace(change) && Math.max(shareIn(change.insert, ours), shareIn(ours, change.insert)) > 0.5),
    )
    const elsewhere = anchor.quote ? [] : near.filter(({ insert }) => isSameLine(ours, insert)).slice(0, 1)
    const spans = taken.length > 0 ? [place, ...taken] : elsewhere
    const now = spans[0] && {
      from: after(Math.min(...spans.map(({ from }) => from)), -1),
      to: after(Math.max(...spans.map(({ to }) => to)), 1),
    }
    const copy = copies(ours).at(passage.copies)
    const present = now ? withoutSpace(text.slice(now.from, now.to)) : undefined
    const adds = wordsIn(ours).length >= wordsIn(anchor.quote).length
    const own = withoutSpace(ours)
    const isBack = present === own || (present?.includes(own) && !withoutSpace(anchor.quote).includes(own))
    const back = isBack ? now : copy
    if (back) returned.push(replace(back, adds ? '' : anchor.quote))
    if (back) return []
    if (!now) return passage
    // The place may have grown by the line break or space beside it, which putting back must leave.
    const { from, to } = now
    const lead = /^\s/.test(ours) || from === to ? '' : (/^\s*/.exec(text.slice(from, to))?.[0] ?? '')
    const trail = /\s$/.test(ours) ? '' : (/\s*$/.exec(text.slice(from + lead.length, to))?.[0] ?? '')
    const moved = passageAt(id, { from: from + lead.length, to: to - trail.length }, ours)
    return { ...moved, anchor: { ...moved.anchor, before: anchor.before, after: anchor.after } }
  }
  return { notices: changePassages(notices, carry), returned }
}

/**
 * Merges a late edit as unsaved typing is merged. Passages in the lines that it touches are set aside anew, with the
 * edit, in the notice `latest`.
 */
export function mergeLate(
  doc: Y.Doc,
  fork: Y.Doc,
  late: LateEdit,
  open: SetAside[],
  latest: Omit<SetAside, 'passages'>,
) {
  const { base, edited, rewritten } = late
  let unedited = base
  const others = changePassages(open, (passage) => {
    const lead = base.split(passage.ours).length > 2 ? passage.anchor.before.slice(-12) : ''
    const words = lead + passage.ours
    const at = base.indexOf(words)
    const start = Math.max(0, base.lastIndexOf('\n', at + lead.length))
    const lines = base.slice(start, lineEnd(base, at + words.length) + 1)
    const isTouched = at !== -1 && !edited.includes(lines)
    if (!isTouched || !passage.ours.trim() || !unedited.includes(words) || rewritten.includes(words))
      return passage
    unedited = unedited.replace(words, () => lead)
    return []
  })
  const merged = mergeTexts(base, edited, rewritten)
  const { changes } = removedEdits({ live: edited, unedited, deleted: [], open: [] }, merged)
  const corrections = diffText(layoutOf(doc).text, applyChanges(edited, changes))
  changeText(fork, corrections, 'disk')
  const passages = passagesFor(fork, changes)
  const isRaisedAgain = ({ ours, anchor }: SetAsidePassage) =>
    passages.some((each) => each.ours === ours && each.anchor.start === anchor.start)
  const carried = afterWrite(others, doc, fork, corrections).notices
  const notices = changePassages(carried, (passage) => (isRaisedAgain(passage) ? [] : passage))
  const earlier = notices.find(({ at }) => at === latest.at)
  const since = Math.min(late.since, earlier?.since ?? latest.at)
  const notice = { ...latest, ...earlier, since, passages: [...(earlier?.passages ?? []), ...passages] }
  return [...notices.filter((each) => each !== earlier), notice].filter((each) => each.passages.length > 0)
}

/** The passage's words, with what people have typed meanwhile in the words that it replaces. */
function withTyping({ anchor: { quote }, ours }: SetAsidePassage, present: string) {
  const typed = landed(diffText(quote, present))
  const changes = mergeTexts(quote, present, ours).map((change) => {
    const own = change.clashes ? touching(typed, change).map(({ insert }) => insert.trim()) : []
    const kept = own.filter((words) => !change.insert.includes(words)).map((words) => ` ${words}`)
    // With none of the passage's words to follow, the typed ones keep the white space that they stood in.
    const spaced = present.slice(change.from, change.to).replace(/\S([^]*\S)?/, () => own.join(' '))
    if (kept.length > 0 && !change.insert.trim()) return replace(change, spaced)
    return { ...change, insert: change.insert.replace(/\s*$/, (space) => kept.join('') + space) }
  })
  return applyChanges(present, changes)
}

/** Puts each passage in its place, unless its words are back already. It stands as far apart from its neighbours as it did. */
export function putBack(fork: Y.Doc, passages: SetAsidePassage[]): void {
  const copies = copiesIn(layoutOf(fork).text)
  // The last first: of two passages at one point, the one that is put back later comes first.
  for (const passage of passages.filter((each) => copies(each.ours).length <= each.copies).reverse()) {
    const { text } = layoutOf(fork)
    const { before, after, quote } = passage.anchor
    let { from, to } = placeOf(fork, passage)
    const isOwnLine = passage.ours.startsWith('\n') && /^(?:\n|$)/.test(after)
    if (isOwnLine && from === to) from = to = lineEnd(text, to)
    const present = text.slice(from, to)
    const wasBeside = after !== '' && after.startsWith(passage.ours.slice(0, after.length))
    if (!quote && !wasBeside && text.startsWith(passage.ours, to)) continue
    let words = present === quote ? passage.ours : withTyping(passage, present)
    const [left, right] = [text.slice(Math.max(0, from - 1), from), text.slice(to, to + 1)]
    if (runTogether(left, words || right) && !runTogether(before, passage.ours || after)) words = ` ${words}`
    if (runTogether(words, right) && !runTogether(passage.ours, after)) words += isOwnLine ? '\n' : ' '
    changeText(fork, [replace({ from, to }, words)], 'disk')
  }
}
