import { lineEnd } from '#shared/plan/lines'
import { lastPassing } from '#shared/plan/sorted'
import { applyChanges, inTextOrder, insertAt, replace, type Range, type TextChange } from '#shared/plan/text'
import { diffText } from '#shared/review/text/diff'
import { landed, type Incoming } from './merge'
import { copiesIn, differs, hasWord, isDistinct, shareIn, withoutSpace } from './words'

/** A change of a write. With `ours`, it removes a person's edit, and these are the words that it replaces. */
export interface Removal extends TextChange {
  ours?: string
}

/** How many characters from its place a passage may come back. */
export const reach = 200

/** How far ahead a line is sought in the text that replaced it. */
const nearLines = 8
const leastLikeness = 0.3

/** Each search reads the whole plan. Lines beyond this many are set aside even if the write only moved them. */
const maxSearches = 500

/** Those of these ordered ranges that overlap or touch another. */
export const touching = <Item extends Range>(items: Item[], { from, to }: Range) =>
  items.slice(
    lastPassing(items, (item) => item.to < from) + 1,
    lastPassing(items, (item) => item.from <= to) + 1,
  )

const overlap = (text: string, one: Range, other: Range) =>
  withoutSpace(text.slice(Math.max(one.from, other.from), Math.min(one.to, other.to))).length

const linesIn = (text: string, { from, to }: Range): Range[] =>
  Array.from(text.slice(from, to).matchAll(/[^\n]+/g), ({ index, 0: line }) => ({
    from: from + index,
    to: from + index + line.length,
  }))

/** Joins the ranges that overlap or have no word between them. */
function joined(text: string, ranges: Range[]): Range[] {
  const result: Range[] = []
  for (const { from, to } of ranges.toSorted((a, b) => a.from - b.from)) {
    const last = result.at(-1)
    if (last && !hasWord.test(text.slice(last.to, from))) last.to = Math.max(last.to, to)
    else result.push({ from, to })
  }
  return result
}

const shifted = ({ from, to, insert }: TextChange, by: number) => ({ from: from + by, to: to + by, insert })

const likeness = (one: string, other: string) => (shareIn(one, other) + shareIn(other, one)) / 2

/** All the changes that touch a range, as one. No other change may touch it. */
function asOne(text: string, changes: TextChange[], range: Range): TextChange {
  const within = touching(changes, range).map((change) => shifted(change, -range.from))
  return replace(range, applyChanges(text.slice(range.from, range.to), within))
}

/** Whole lines go with the line break before them, not after, so that a caret in them does not end up in the next line. */
function withLeadingBreaks<Change extends TextChange>(text: string, changes: Change[]): Change[] {
  let limit = 0
  return changes.map((change) => {
    let { from, to, insert } = change
    while (from > limit) {
      const start = text.lastIndexOf('\n', from - 1)
      const lead = text.slice(start, from)
      if (start < limit || ![text.slice(from, to), insert].every((side) => !side || side.endsWith(lead)))
        break
      ;[from, to, insert] = [start, to - lead.length, insert && lead + insert.slice(0, -lead.length)]
    }
    limit = to
    return { ...change, from, to, insert }
  })
}

/** A line break that does more than wrap a sentence. */
const blockBreak = /\n(?! *\p{L})/u

/** Widens a range to whole lines, and on to those that their changes reach. */
function wholeLines(text: string, changes: TextChange[], range: Range): Range {
  const reached = touching(changes, range)
  const first = reached[0] ?? replace(range, '')
  // Words that take the place of a line break join the line before it.
  const start = Math.min(range.from, first.from - (/^[^\n]/.test(first.insert) ? 1 : 0))
  const from = Math.max(0, text.lastIndexOf('\n', start))
  const to = lineEnd(text, Math.max(range.to, reached.at(-1)?.to ?? 0))
  return from === range.from && to === range.to ? range : wholeLines(text, changes, { from, to })
}

/**
 * Cuts a change of whole lines anew, comparing a line only with one that reads like it. A diff by words alone may match
 * the "the" of one step with that of another, and putting back a person's part of that would mix the two steps.
 */
function byLines(text: string, { from, to, insert }: TextChange): TextChange[] {
  const split = (lines: string) => lines.match(/\n+[^\n]*|[^\n]+/g) ?? []
  const fresh = split(insert)
  const parts: TextChange[] = []
  let at = from
  const add = (count: number) => parts.push(...fresh.splice(0, count).map((line) => insertAt(at, line)))
  const old = split(text.slice(from, to))
  for (const [index, line] of old.entries()) {
    const near = fresh.slice(0, nearLines)
    const scores = near.map((other) => likeness(line, other))
    const best = Math.max(leastLikeness, ...scores)
    const isBest = (other: string) =>
      old.slice(index, index + nearLines).every((rival) => likeness(rival, other) <= best)
    const twin = near.findIndex((other, place) => scores[place] === best && isBest(other))
    add(Math.max(0, twin))
    const changes = diffText(line, twin === -1 ? '' : (fresh.shift() ?? ''))
    parts.push(...joined(line, changes).map((run) => shifted(asOne(line, changes, run), at)))
    at += line.length
  }
  while (fresh.length > 0) add(nearLines)
  return parts
}

interface Edited {
  live: string
  /** The text without people's edits. */
  unedited: string
  /** Words that people deleted. They may have typed them too, and then `unedited` lacks them. */
  deleted: TextChange[]
  /** The places of passages that are set aside already. */
  open: Range[]
}

/**
 * Finds what a write's changes remove of people's edits. Returns changes to the same effect, with one for each removed
 * passage, and the edits that outlast them, as changes that would take them out of the new text.
 */
export function removedEdits({ live, unedited, deleted, open }: Edited, merged: Incoming[]) {
  const edits = withLeadingBreaks(live, diffText(live, unedited))
  const incoming = withLeadingBreaks(live, merged)
  const [wasIn, isIn, willBeIn] = [copiesIn(unedited), copiesIn(live), copiesIn(applyChanges(live, incoming))]
  const runs = joined(live, incoming).map((range) => asOne(live, incoming, range))
  const rewords = ({ from, to, insert }: TextChange) => differs(live.slice(from, to), insert)
  const rewordings = runs.filter(rewords)
  const clashes = incoming.filter((change) => change.clashes)
  const nearby = open.flatMap(({ from, to }) => touching(rewordings, { from: from - reach, to: to + reach }))
  const lost: Range[] = [...clashes, ...nearby]
  const written: Range[] = []
  const moved: TextChange[] = []

  for (const line of edits.flatMap((edit) => linesIn(live, edit))) {
    const hits = touching(rewordings, line).filter((run) => overlap(live, run, line) > 0)
    if (hits.length === 0) continue
    const words = written.length + moved.length < maxSearches ? live.slice(line.from, line.to) : ''
    const [now, then] = [isIn(words), willBeIn(words)]
    if (now.length > wasIn(words).length && then.length >= now.length) {
      moved.push(...then.slice(-1).map((copy) => replace(copy, '')))
      continue
    }
    const gone = hits.reduce((sum, run) => sum + overlap(live, run, line), 0)
    // A line that is mostly gone may have given way to another, which is for `byLines` to tell.
    const isGone = live[line.from - 1] === '\n' && gone * 2 >= overlap(live, line, line)
    lost.push(...(isGone ? [{ from: line.from - 1, to: line.to }] : hits))
    written.push(line)
  }

  const shortened = edits.filter((edit) => withoutSpace(edit.insert).length > overlap(live, edit, edit))
  const deletions = [...shortened, ...deleted]
  /** Two diffs may place the same insertion as far apart as it is long. */
  const bringsBack = ({ from, to, insert }: TextChange) =>
    deletions.some(
      ({ insert: old, ...edit }) =>
        from <= edit.to + old.length &&
        to >= edit.from - old.length &&
        (shareIn(old, insert) > 0.5 || (isDistinct(insert) && shareIn(insert, old) > 0.5)),
    )
  lost.push(...rewordings.filter((run) => bringsBack(run)))

  const isEdited = (range: Range) => touching(written, range).some((line) => overlap(live, line, range) > 0)
  /** A part of a passage is the person's if they wrote in it, deleted from it, or had replaced what it brings. */
  const isPersons = (part: TextChange) =>
    isEdited(part) ||
    bringsBack(part) ||
    touching(edits, part).some(
      ({ from, to, insert }) =>
        insert.trim() &&
        (shareIn(part.insert, insert) > 0.5 ||
          (touching(clashes, part).length > 0 && (part.insert || (from > part.from && to < part.to)))),
    )
  const crossesLines = (range: Range) =>
    blockBreak.test(live.slice(range.from, range.to)) || blockBreak.test(asOne(live, incoming, range).insert)
  const ranges = joined(live, [...lost, ...lost.flatMap((range) => touching(runs, range))])
  const widened = ranges.map((range) => (crossesLines(range) ? wholeLines(live, runs, range) : range))
  const passages = joined(live, widened)
  const parts = passages.flatMap((range) =>
    crossesLines(range) ? byLines(live, asOne(live, incoming, range)) : asOne(live, incoming, range),
  )
  const changes: Removal[] = incoming.filter((change) => touching(passages, change).length === 0)
  for (const part of parts) {
    const ours = rewords(part) && isPersons(part) ? live.slice(part.from, part.to) : undefined
    const last = changes.at(-1)
    const isNextLine = ours !== undefined && (last?.ours || last?.insert)?.startsWith('\n') === true
    const continues = last?.to === part.from && last.ours !== undefined && (isNextLine || !rewords(part))
    if (!continues) changes.push({ ...part, ours })
    else {
      const whole = replace({ from: last.from, to: part.to }, last.insert + part.insert)
      Object.assign(last, whole, { ours: live.slice(whole.from, whole.to) })
    }
  }
  const ordered: Removal[] = inTextOrder(changes)
  return { changes: ordered, edits: [...outlasting(edits, ordered), ...moved] }
}

/** Where an offset is after the changes. One inside a change goes to its start, or with `side` 1 to its end. */
export function offsetsAfter(changes: TextChange[]) {
  const arrived = landed(changes)
  return (offset: number, side: -1 | 1) => {
    const index = lastPassing(changes, ({ from }) => (side > 0 ? from <= offset : from < offset))
    const [change, now] = [changes[index], arrived[index]]
    if (!change || !now) return offset
    return offset < change.to && (side < 0 || offset === change.from)
      ? now.from
      : now.to + Math.max(0, offset - change.to)
  }
}

/** The parts of the edits that no passage takes. */
function outlasting(edits: TextChange[], changes: Removal[]): TextChange[] {
  const after = offsetsAfter(changes)
  return edits.flatMap((edit) => {
    const cuts = touching(changes, edit).filter(({ ours, insert }) => ours !== undefined || insert.trim())
    const starts = [edit.from, ...cuts.map(({ to }) => to)]
    const parts = starts
      .map((from, index) => ({ from, to: cuts[index]?.from ?? edit.to }))
      .filter(({ from, to }) => from < to || (edit.from === edit.to && from === to))
    const old = cuts.some(({ ours }) => ours !== undefined) ? '' : edit.insert
    return parts.map(({ from, to }, index) => {
      const end = after(to, -1)
      return { from: Math.min(end, after(from, 1)), to: end, insert: index === 0 ? old : '' }
    })
  })
}
