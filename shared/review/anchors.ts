import type * as Y from 'yjs'
import type { Range } from '../plan/text'
import { sharedWords, wordsOf } from './likeness'
import type { Anchor } from './model'
import { decodePosition, encodePosition, layoutOf, type Layout } from './positions'
import { copiesOf, fitTo, squash, surroundings, type Passage } from './quotes'

type Ends = readonly [Y.RelativePosition | undefined, Y.RelativePosition | undefined]

const overlap = (a: Range, b: Range) => a.from < b.to && b.from < a.to

/** An anchor that follows edits but never searches for its quote: cheap enough for every finding of every check. */
export function pinAnchor(doc: Y.Doc, { from, to }: Range, text?: string): Anchor {
  const layout = layoutOf(doc, text)
  const start = encodePosition(layout.positionAt(from, 0))
  const end = to > from ? encodePosition(layout.positionAt(to, -1)) : start
  return { start, end, quote: layout.text.slice(from, to), before: '', after: '' }
}

/** `text` is the document's present string, if the caller has it. */
export function createAnchor(doc: Y.Doc, range: Range, text?: string): Anchor {
  const layout = layoutOf(doc, text)
  const anchor = { ...pinAnchor(doc, range, text), ...surroundings(layout.text, range) }
  const others = copiesOf(layout, anchor.quote)?.filter((copy) => !overlap(copy, range))
  const rival = others ? Math.max(-1, ...others.map(fitTo(anchor, layout.text))) : 1
  return { ...anchor, rival }
}

const decoded = new WeakMap<Anchor, Ends>()

function endsOf(anchor: Anchor): Ends {
  let ends = decoded.get(anchor)
  if (!ends) decoded.set(anchor, (ends = [decodePosition(anchor.start), decodePosition(anchor.end)]))
  return ends
}

function between(layout: Layout, [start, end]: Ends): Range | undefined {
  const from = start && layout.offsetOf(start)
  const to = end && layout.offsetOf(end)
  return from === undefined || to === undefined ? undefined : { from, to: Math.max(from, to) }
}

/** Where the edits have carried an anchor's ends, whatever lies between them now. */
export const lastPlace = (doc: Y.Doc, anchor: Anchor, text?: string) =>
  between(layoutOf(doc, text), endsOf(anchor))

/**
 * A rewrite arrives as a diff, which may keep the same words of another passage, and knows no moves.
 * So an anchor whose surroundings changed has to earn its place against every copy of its quote.
 */
function judge(layout: Passage, anchor: Anchor, rival: number, held: Range | undefined): Range | undefined {
  const fit = fitTo(anchor, layout.text)
  const present = held ? layout.text.slice(held.from, held.to) : ''
  const heldFit = held ? fit(held) : 0
  const [best, second] = (copiesOf(layout, anchor.quote) ?? [])
    .filter((copy) => !held || copy.from !== held.from || copy.to !== held.to)
    .map((range) => ({ range, fit: fit(range) }))
    .sort((a, b) => b.fit - a.fit)

  const quoted = wordsOf(anchor.quote)
  const intact = squash(present) === squash(anchor.quote)
  const kept = intact ? 1 : sharedWords(quoted, wordsOf(present)) / (quoted.length || 1)
  const needed = rival < 0 ? (quoted.length < 3 ? 0.25 : 0) : rival + (1 - rival) / 3
  const proven = best && best.fit >= needed && best.fit > rival && best.fit - (second?.fit ?? -1) > 0.1
  if (proven && (!held || best.fit > heldFit + (intact ? 0.1 : -0.1) || (!intact && rival < 0 && !second)))
    return best.range

  if (!held) return undefined
  if (rival >= 0 && heldFit <= Math.min(rival, 0.9)) return undefined
  return intact || heldFit >= 0.6 || (kept >= 0.5 && heldFit >= 0.25) || kept >= 0.8 ? held : undefined
}

const filled = (range?: Range) => (range && range.to > range.from ? range : undefined)

const searches = new WeakMap<Y.Doc, { results: WeakMap<object, Ends> }>()

function searchesIn(doc: Y.Doc) {
  const known = searches.get(doc)
  if (known) return known
  const fresh = { results: new WeakMap<object, Ends>() }
  searches.set(doc, fresh)
  doc.on('beforeObserverCalls', ({ beforeState, afterState }) => {
    let inserted = 0
    for (const [client, clock] of afterState) inserted += clock - (beforeState.get(client) ?? 0)
    if (inserted > 1) fresh.results = new WeakMap()
  })
  return fresh
}

/** Searches once, and follows the result while people only type. A paste, an undo or a rewrite calls for another search. */
export function searchOnce(doc: Y.Doc, key: object, search: () => Range | undefined): Range | undefined {
  const layout = layoutOf(doc)
  const { results } = searchesIn(doc)
  const known = results.get(key)
  if (known && !doc._transaction) return filled(between(layout, known))
  const range = search()
  results.set(key, [range && layout.positionAt(range.from, 0), range && layout.positionAt(range.to, -1)])
  return range
}

/** Undefined means detached. */
export function resolveAnchor(doc: Y.Doc, anchor: Anchor, text?: string): Range | undefined {
  const layout = layoutOf(doc, text)
  const { quote, before, after, rival } = anchor
  const place = between(layout, endsOf(anchor))
  if (!quote) return place
  const held = filled(place)
  if (rival === undefined) return held
  if (held && layout.text.slice(held.from - before.length, held.to + after.length) === before + quote + after)
    return held
  return searchOnce(doc, anchor, () => judge(layout, anchor, rival, held))
}

/** Finds an anchor in another version of the text, where positions mean nothing. */
export function findAnchor(version: Passage, anchor: Anchor): Range | undefined {
  const { quote, before, after, rival = 0 } = anchor
  const exact = version.text.indexOf(before + quote + after)
  if (exact === -1 || version.text.includes(before + quote + after, exact + 1))
    return judge(version, anchor, rival, undefined)
  return { from: exact + before.length, to: exact + before.length + quote.length }
}
