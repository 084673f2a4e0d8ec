import { nanoid } from 'nanoid'
import type * as Y from 'yjs'
import type { SetAsideChoice } from '#shared/protocol/plans'
import { pinAnchor } from '#shared/review/anchors/anchors'
import { surroundings } from '#shared/review/anchors/quotes'
import type { SetAside } from '#shared/review/model'
import { edited } from './merge'
import {
  compact,
  isAside,
  isGone,
  isWord,
  joined,
  shownIn,
  startsLine,
  textIn,
  type Piece,
  type Weave,
} from './weave'

export type Write = Omit<SetAside, 'passages'>

/** The weave in stretches: the passages that are set aside, and what lies between. Gone words divide none. */
function stretchesOf(weave: Weave): Weave[] {
  const stretches: { pieces: Piece[]; inside: boolean; id?: string }[] = []
  for (const piece of weave) {
    const [last, inside] = [stretches.at(-1), isAside(piece)]
    const id = inside ? (piece.aside?.id ?? (piece.by === 'added' ? 'new' : undefined)) : undefined
    const isLostLine = piece.leaving && startsLine(piece) && last?.id !== 'new'
    const isOthers = last?.id && (id ? id !== last.id : isLostLine)
    const goesOn = isGone(piece) || (last?.inside === inside && !isOthers)
    if (last && goesOn) Object.assign(last, { id: last.id ?? id }).pieces.push(piece)
    else stretches.push({ pieces: [piece], inside, id })
  }
  return stretches.map(({ pieces }) => pieces)
}

const oursIn = (passage: Weave) => joined(passage.filter((piece) => !piece.shown && isAside(piece)))

const idOf = (passage: Weave) => passage.find(isAside)?.aside?.id

const cleared = ({ text, by, shown, wasFiles }: Piece): Piece => ({ text, by, shown, wasFiles })

const letGo = (piece: Piece): Piece[] =>
  isGone(piece) ? [piece] : piece.shown ? [{ ...cleared(piece), by: 'file' }] : []

const spaced = (text: string) => `${text} `.replace(/\s+/g, ' ')

/** Gives each new or grown passage an id, in the notice of this write. One that differs only in white space is let go. */
export function named(weave: Weave, write: Write): Weave {
  const used = new Set<string>()
  const name = (stretch: Weave): Piece[] => {
    const marks = stretch.filter(isAside).map(({ aside }) => aside)
    if (marks.length === 0) return stretch.map(cleared)
    if (spaced(oursIn(stretch)) === spaced(joined(shownIn(stretch)))) return stretch.flatMap(letGo)
    const known = marks.every((mark) => mark?.id === marks[0]?.id) ? marks[0] : undefined
    const since = Math.min(
      write.since ?? write.at,
      ...new Set(marks.flatMap((mark) => mark?.write.since ?? [])),
    )
    const aside =
      known && !used.has(known.id) ? known : { id: nanoid(), write: known?.write ?? { ...write, since } }
    used.add(aside.id)
    return stretch.map((piece) => (isGone(piece) ? cleared(piece) : { ...piece, aside, leaving: undefined }))
  }
  const isGlue = (piece: Piece) => isGone(piece) && piece.leaving && !isWord(piece)
  return compact(stretchesOf(weave.filter((piece) => !isGlue(piece))).flatMap(name))
}

/** The notices, the oldest first, for a document that has the weave's text. */
export function noticesOf(weave: Weave, doc: Y.Doc): SetAside[] {
  const [notices, text] = [new Map<string, SetAside>(), textIn(weave)]
  let end = -1
  for (const stretch of stretchesOf(weave)) {
    const [from, aside] = [Math.max(0, end), stretch.find(isAside)?.aside]
    end += joined(shownIn(stretch)).length
    if (!aside) continue
    const [ours, { id, write }] = [oursIn(stretch), aside]
    const lead = ours.startsWith(' ') && from < end && text[from] === ' ' ? 1 : 0
    const place = { from: from + lead, to: Math.max(0, end) }
    const { since = Infinity, passages = [] } = notices.get(write.id) ?? {}
    const anchor = { ...pinAnchor(doc, place), ...surroundings(text, place) }
    passages.push({ id, anchor, ours: ours.slice(lead) })
    notices.set(write.id, { ...write, since: Math.min(since, write.since ?? write.at), passages })
  }
  return [...notices.values()].sort((a, b) => a.at - b.at)
}

function putBack(piece: Piece): Piece {
  if (isGone(piece)) return piece
  if (piece.shown) return { ...cleared(piece), shown: false, leaving: true }
  return { text: piece.text, by: 'added', shown: true, glue: piece.glue }
}

export const settled = (weave: Weave, ids: string[], choice: SetAsideChoice): Weave =>
  stretchesOf(weave).flatMap((stretch) =>
    ids.includes(idOf(stretch) ?? '')
      ? stretch.flatMap<Piece>(choice === 'let-go' ? letGo : putBack)
      : stretch,
  )

/** The passages that only add words, and stand beside the same words of people. */
const repeatedIn = (weave: Weave) =>
  stretchesOf(weave).flatMap((stretch, index, all) => {
    const [id, ours] = [idOf(stretch), spaced(oursIn(stretch))]
    if (!id || shownIn(stretch).length > 0) return []
    const beside = [shownIn(all[index - 1] ?? []).at(-1), shownIn(all[index + 1] ?? [])[0]]
    const [before, after] = beside.map((piece) => (piece?.by === 'added' ? spaced(piece.text) : ''))
    return before?.endsWith(ours) || after?.startsWith(ours) ? id : []
  })

/** The weave after people's typing. A passage that they have typed again is no longer on offer. */
export function afterTyping(weave: Weave, text: string): Weave {
  const [next, already] = [edited(weave, text), new Set(repeatedIn(weave))]
  const retyped = repeatedIn(next).filter((id) => !already.has(id))
  return settled(next, retyped, 'let-go')
}
