import { editBetween } from '#shared/plan/edit-between'
import { lineEnd } from '#shared/plan/lines'
import { gapsBetween, markers, type Fit, type Gap, type Words } from './pairing'
import {
  compact,
  cut,
  isAside,
  isGone,
  isUnedited,
  isWord,
  joined,
  linesOf,
  plain,
  shownIn,
  startsLine,
  withHidden,
  type Piece,
  type Weave,
} from './weave'

/** Unpaired words of both texts at one place. With `lines`, they are whole lines, which do not replace each other. */
type Run = Words & { lines: boolean }

/** One side of a gap: the end of a line, whole lines, and the start of the line that `next` is in. */
function partsOf(words: Piece[], next?: Piece) {
  const first = [...words.map(startsLine), true].indexOf(true)
  let last = !next || startsLine(next) ? words.length : Math.max(first, words.findLastIndex(startsLine))
  // A step's earlier numbers are not lines of their own.
  while (last < words.length && markers.test(words[last - 1]?.text ?? '')) last--
  return [words.slice(0, first), words.slice(first, last), words.slice(last)]
}

function runsOf({ old, fresh, same }: Gap): Run[] {
  const others = partsOf(fresh, same.fresh[0])
  return partsOf(old, same.old[0]).map((words, part) => ({
    old: words,
    fresh: others[part] ?? [],
    lines: part === 1,
  }))
}

const insertedAt = (words: Piece[][], index: number, fresh: Piece[]) =>
  (index === -1 ? [...words, fresh] : words.toSpliced(index, 0, fresh)).flat()

/** What becomes of words that people have typed over. */
function typed({ old, fresh, lines }: Run): Piece[] {
  const typing = joined(fresh)
  const left = old.map((word): Piece[] => {
    const { text, by, shown } = word
    if (!shown) return [word]
    // Each save in mid-word would leave another stub. A word that is replaced, or deleted from its end, is remembered.
    const { from, to, growth } = editBetween(text, typing)
    const isStub = !lines && (from === to || (to < text.length && growth === from - to))
    if (by === 'added' && (isStub || !isWord(word))) return []
    return [{ text, by: 'deleted', shown: false, wasFiles: by === 'file' || word.wasFiles || undefined }]
  })
  const after = old.findIndex(({ shown, follows }, index) => !shown && (follows || old[index - 1]?.shown))
  return insertedAt(left, after, fresh)
}

/** Typing in front of a line changes its first word, until a line break sets that free. It is then the file's again. */
const unchanged = (weave: Weave) =>
  weave.flatMap((piece, index): Piece[] => {
    const isRetyped = (old?: Piece, typing?: Piece) =>
      old?.wasFiles &&
      !old.shown &&
      /^\n *\S+$/.test(old.text) &&
      typing?.by === 'added' &&
      typing.shown &&
      typing.text.endsWith(old.text)
    const text = weave[index - 1]?.text ?? ''
    if (!isRetyped(weave[index - 1], piece)) return isRetyped(piece, weave[index + 1]) ? [] : [piece]
    return [
      { ...piece, text: piece.text.slice(0, -text.length) },
      { text, by: 'file' as const, shown: true },
    ].filter((each) => each.text)
  })

const exactly: Fit = (old, fresh) => (old.shown && old.text === fresh.text ? 1 : 0)

/** The weave after people have changed its text to this one. */
export function edited(weave: Weave, text: string): Weave {
  const [before, after] = [joined(shownIn(weave)), `\n${text}`]
  if (before === after) return weave
  const edit = editBetween(before, after)
  let [from, to, at] = [Math.max(0, before.lastIndexOf('\n', edit.from - 1)), lineEnd(before, edit.to), 0]
  // For typing within a line the comparison stops at words that are set aside, so that they keep their exact place.
  const span = before.slice(edit.from, edit.to) + after.slice(edit.from, edit.to + edit.growth)
  for (const piece of span.includes('\n') ? [] : weave)
    if (piece.shown) at += piece.text.length
    else if (isAside(piece) && at < edit.from) from = Math.max(from, at)
    else if (isAside(piece) && at > edit.to) to = Math.min(to, at)
  const [start, end] = [withHidden(weave, from), withHidden(weave, to)]
  const [head = [], old = [], tail = []] = cut(weave, [start, end - start])
  const fresh: Weave = [{ text: after.slice(from, to + edit.growth), by: 'added', shown: true }]
  const middle = gapsBetween(old, fresh, exactly).flatMap((gap) =>
    runsOf(gap).flatMap(typed).concat(gap.same.old),
  )
  return compact(unchanged(compact([...head, ...middle, ...tail])))
}

const hidden = (word: Piece): Piece =>
  word.shown
    ? { ...word, shown: false, aside: undefined, ...(word.by !== 'deleted' && { leaving: true }) }
    : word

const unwanted = (word: Piece): Piece => (word.by === 'file' ? { ...word, by: 'deleted' } : word)

/** A step's number, bullet or box. A write may change these without taking anything from the step's author. */
const label = /^(?:\n *(?:[-*+]|\d[\d.)]*))?(?: \[[ xX]\])?$/

const has = (words: Piece[], by: Piece['by']) => words.some((word) => word.by === by && isWord(word))

/**
 * What becomes of words that a write lacks, and of those that it has in their place. Where both sides changed the same
 * words, people's version is hidden whole, with the file's words in it, so that it can be put back whole. `inTyping` says
 * that the word beside these is one that people added.
 */
function overwritten({ old, fresh, lines }: Run, unsaved: boolean, inTyping: boolean): Piece[] {
  const lose = (word: Piece) => (word.by === 'file' ? [] : [unsaved ? word : hidden(word)])
  if (lines) {
    const left = linesOf(old).flatMap((line) => {
      if (!has(line, 'added')) return has(line, 'file') ? [] : line.flatMap(lose)
      return unsaved && !has(line, 'file') && !has(line, 'deleted') ? line : line.map(hidden)
    })
    return unsaved ? [...fresh, ...left] : [...left, ...fresh]
  }
  if (
    [shownIn(old), fresh].every((words) => words[0] && label.test(joined(words))) &&
    has(shownIn(old), 'added')
  )
    return [...old.filter(({ shown }) => !shown), ...fresh.map((word): Piece => ({ ...word, by: 'added' }))]
  const isFiles = (word: Piece) => word.by === 'file' && isWord(word)
  const [first, last] = [old.findIndex(isFiles), old.findLastIndex(isFiles)]
  const isReplaced =
    has(old, 'deleted') ||
    (first === -1 ? !unsaved || (inTyping && fresh.some(isWord)) : has(old.slice(first, last), 'added'))
  if (isReplaced && (has(old, 'added') || (unsaved && has(old, 'deleted'))))
    return [...old.map(hidden), ...fresh.map(unwanted)]
  const left = first === -1 || has(old, 'added') ? old : old.map(hidden)
  return insertedAt(left.map(lose), first === -1 && unsaved ? 0 : first, fresh)
}

/** Of equal choices, a word is taken to be one that the writer had read, then one spaced alike, then shown, then wanted. */
const anySpacing =
  (unsaved: boolean): Fit =>
  ({ by, shown, text }, fresh) => {
    if (fresh.by === 'added') return 0
    const wasRead = unsaved ? by !== 'added' : by === 'file' && shown
    return (
      1 +
      (wasRead ? 0.004 : 0) +
      (text === fresh.text ? 0.002 : 0) +
      (shown ? 0.001 : 0) -
      (by === 'deleted' ? 0.0005 : 0)
    )
  }

/** The words of each line that people deleted and that the write has changed. All of such a line is unwanted. */
function changedDeletions(gaps: Gap[]): Piece[] {
  const origins = new Map(gaps.map(({ same }) => [same.fresh[0], same.old]))
  return linesOf(gaps.flatMap(({ fresh, same }) => [...fresh, ...same.fresh])).flatMap((line) => {
    const old = line.flatMap((word) => origins.get(word) ?? [])
    const isDeleted = /\p{L}/u.test(joined(old)) && old.every(({ by }) => by === 'deleted')
    return isDeleted && old.length < line.length ? line : []
  })
}

/** With `unsaved`, the writer cannot have seen people's edits, so those that it leaves alone stay. */
function woven(weave: Weave, text: Weave, unsaved: boolean): Weave {
  const gaps = gapsBetween(weave, text, anySpacing(unsaved), true)
  for (const word of changedDeletions(gaps)) if (word.by === 'file') word.by = 'deleted'
  const kept = ({ old, fresh }: Words): Piece[] => {
    if (isUnedited(old)) return fresh.map((word) => (word.by === 'deleted' ? { ...word, by: 'file' } : word))
    return old.map((was) => {
      if (isGone(was) && (!old.every(isGone) || (unsaved && fresh[0]?.by !== 'deleted'))) return was
      const text = old.length > 1 ? was.text : joined(fresh)
      return { ...was, text, shown: true, aside: was.shown ? was.aside : undefined }
    })
  }
  const pieces = gaps.flatMap((gap, index) => {
    const beside = [gaps[index - 1]?.same.old.at(-1), undefined, gap.same.old[0]]
    const runs = runsOf(gap).flatMap((run, part) => overwritten(run, unsaved, beside[part]?.by === 'added'))
    return [...runs, ...kept(gap.same)]
  })
  return compact(pieces)
}

/** The weave after another program has changed its text to that of `fresh`. It hides people's words, and never drops them. */
export const written = (weave: Weave, fresh: Weave): Weave =>
  isUnedited(weave) ? compact(fresh) : woven(weave, fresh, false)

/** The text that has both what people and the disk made of `base`. Where they changed the same words, it has the disk's. */
export function merged(base: string, live: string, disk: string): Weave {
  if (base === live || live === disk) return plain(disk)
  if (base === disk) return plain(live)
  const weave = woven(edited(plain(base), live), plain(disk), true)
  return shownIn(weave).map(({ text, by }) => ({ text, by: by === 'deleted' ? by : 'file', shown: true }))
}
