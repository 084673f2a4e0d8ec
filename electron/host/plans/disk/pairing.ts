import { uniquePairs } from '#shared/review/text/alignment'
import {
  cut,
  isUnedited,
  joined,
  keyOf,
  linesOf,
  shownIn,
  splitBefore,
  startsLine,
  weightsIn,
  wordsOf,
  type Piece,
  type Weave,
} from './weave'

/** What lies between two places where a weave and a new text agree. */
export interface Gap {
  old: Piece[]
  fresh: Piece[]
  /** What follows in both. Absent at the end. */
  same?: { old: Piece[]; fresh: Piece[] }
}

/** A blank line, or a heading, step or paragraph however it is wrapped. */
const block = /\n(?=\n)|[^]+?(?=\n[^\S\n]*(?:[-*+#<|>`\n]|\d+[.)]|$)|$)/g

/** A line that starts with a tag or a fence. Two writers' blocks have such lines in common. */
export const markup = /^\n\s*[<`]/

/** Lines that hold nothing but a step's number or bullet. */
export const markers = /^(?:\n *(?:[-*+]|\d[\d.)]*))+$/

/** How much of one block another must have for the two to be compared word by word. */
const leastShare = 0.4
/** A word in more blocks, or more often in one, tells nothing, and pairing its copies would cost the square. */
const mostCopies = 60

function blocksOf(pieces: Weave) {
  const lengths = (joined(pieces).match(block) ?? []).map(({ length }) => length)
  const blocks: Piece[][] = []
  for (const own of pieces.length > 0 ? cut(pieces, lengths) : []) {
    // Shown words that follow a hidden line go on from the block before it, and a step's earlier number goes with it.
    const first = shownIn(own)[0]
    const start = first && !startsLine(first) ? blocks.findLastIndex((each) => shownIn(each).length > 0) : -1
    const last = blocks.at(-1) ?? []
    const isEarlierNumber = shownIn(last).length === 0 && markers.test(joined(last))
    blocks.push(start === -1 && !isEarlierNumber ? own : [...blocks.splice(start).flat(), ...own])
  }
  return blocks
}

/** Returns a search for the indexes of the items that have a key. */
export function placesOf<Item>(items: Item[], keys: (item: Item) => Iterable<string>) {
  const places = new Map<string, number[]>()
  for (const [index, item] of items.entries())
    for (const key of keys(item)) if (!places.get(key)?.push(index)) places.set(key, [index])
  return (key: string) => ((places.get(key)?.length ?? 0) > mostCopies ? [] : (places.get(key) ?? []))
}

/**
 * Cuts both texts at the blocks that have not changed. Those that nobody edited come first, and go by `plainKey`.
 * An edited one counts only if it is unique, also among the hidden ones, since people may have moved it.
 */
function blockGaps(old: Piece[][], fresh: Piece[][], plainKey: (text: string) => string) {
  const isPlain = old.map(isUnedited)
  const texts = old.map((each) => joined(shownIn(each)))
  const before = old.map((each, index) => plainKey(texts[index] || joined(each)))
  const after = fresh.map((each) => plainKey(joined(each)))
  const partners = old.map((): Partner[] => [])
  for (const [one, other] of uniquePairs(before, after))
    if (isPlain[one] || (texts[one] === joined(fresh[other] ?? []) && !markup.test(texts[one] ?? '')))
      partners[one]?.push({ fresh: other, worth: isPlain[one] ? old.length : 1 })
  const isSame = (one: number, other: number) => isPlain[one] && before[one] === after[other]
  const pairs: [number, number][] = []
  for (const { old: oldEnd, fresh: freshEnd, previous } of bestChain(partners, fresh.length)) {
    let [one, other, tail] = [(previous?.old ?? -1) + 1, (previous?.fresh ?? -1) + 1, 0]
    while (one < oldEnd && other < freshEnd && isSame(one, other)) pairs.push([one++, other++])
    const most = Math.min(oldEnd - one, freshEnd - other)
    while (tail < most && isSame(oldEnd - tail - 1, freshEnd - tail - 1)) tail++
    for (; tail >= 0; tail--) pairs.push([oldEnd - tail, freshEnd - tail])
  }
  return pairs.map(([oldAt, freshAt], index) => {
    const [oldLast, freshLast] = pairs[index - 1] ?? [-1, -1]
    return {
      old: old.slice(oldLast + 1, oldAt).map(wordsOf),
      fresh: fresh.slice(freshLast + 1, freshAt).map(wordsOf),
      same: old[oldAt] && { old: old[oldAt], fresh: fresh[freshAt] ?? [] },
    }
  })
}

export type Weigh = ReturnType<typeof weightsIn>

export const keysOf = (words: Piece[]) => new Set(words.map(keyOf))

/** For each old block, the new ones that hold much of it, or that it holds much of. */
function kinOf(old: Piece[][], fresh: Piece[][], weigh: Weigh) {
  const total = (keys: Iterable<string>) => [...keys].reduce((sum, key) => sum + weigh(key), 0) || 1
  const [blocksWith, totals] = [placesOf(fresh, keysOf), fresh.map(keysOf).map(total)]
  return old.map((words) => {
    const sides = ['added', 'deleted'].map((side) => words.filter(({ by }) => by !== side))
    const views = isUnedited(words) ? [words] : [words, shownIn(words), ...sides]
    const kin = views.map(keysOf).flatMap((keys) => {
      const [own, shared] = [total(keys), new Map<number, number>()]
      for (const key of keys)
        for (const other of blocksWith(key)) shared.set(other, (shared.get(other) ?? 0) + weigh(key))
      return [...shared].flatMap(([other, sum]) =>
        sum >= leastShare * Math.min(own, totals[other] ?? 1) ? other : [],
      )
    })
    return [...new Set(kin)].sort((a, b) => a - b).slice(0, mostCopies)
  })
}

type Partner = Record<'fresh' | 'worth', number>

/** A run of pairs in the order of both texts, by its last pair. */
type Chain = Partner & { old: number; previous?: Chain }

/** The heaviest chain, given for each old item its possible partners in order. Its last link lies past both ends. */
function bestChain(partners: Partner[][], places: number) {
  // A Fenwick tree of the best chains, by where they end in the new text.
  const tree: (Chain | undefined)[] = Array.from({ length: places + 1 })
  const better = (one?: Chain, other?: Chain) => ((other?.worth ?? 0) > (one?.worth ?? 0) ? other : one)
  const bestBefore = (at: number): Chain | undefined =>
    at > 0 ? better(bestBefore(at & (at - 1)), tree[at]) : undefined
  for (const [old, own] of partners.entries())
    for (const { fresh, worth } of own.toReversed()) {
      const previous = bestBefore(fresh)
      const chain = { old, fresh, worth: (previous?.worth ?? 0) + worth, previous }
      for (let at = fresh + 1; at <= places; at += at & -at) tree[at] = better(tree[at], chain)
    }
  const links: Chain[] = [{ old: partners.length, fresh: places, worth: 0, previous: bestBefore(places) }]
  for (const { previous } of links) if (previous) links.push(previous)
  return links.reverse()
}

/** How well two words with the same letters pair: about 1, or 0 if they may not. */
export type Fit = (old: Piece, fresh: Piece) => number

/**
 * Where most of an edit finds no partner, and the new text has words of its own there, the rest pairs only by chance: two
 * different steps both start with "Add". Returns those words. A rare word in a line, or a line that is mostly there, is no chance.
 */
function chancePairs(old: Piece[], fresh: Piece[], links: Chain[], weigh: Weigh): Piece[] {
  const places = new Map(links.map((link) => [old[link.old], link.fresh]))
  const weight = (words: Piece[]) => words.reduce((sum, word) => sum + weigh(keyOf(word)), 0)
  const isKept = (words: Piece[]) => weight(words.filter((word) => places.has(word))) * 2 > weight(words)
  const isRare = (word: Piece) => places.has(word) && weigh(keyOf(word)) === 1
  const differ = (word: Piece, last: Piece) => word.by !== last.by || word.shown !== last.shown
  const taken = new Set(places.values())
  const isRival = (place: number) => fresh[place] !== undefined && !taken.has(place)
  const isWhole = new Set(
    linesOf(old).flatMap((line) => (splitBefore(line, differ).length === 1 ? line[0] : [])),
  )
  return splitBefore(old, (word, last) => word.by !== last.by).flatMap((edit) => {
    const hasRivals = edit
      .flatMap((word) => places.get(word) ?? [])
      .some((at) => isRival(at - 1) || isRival(at + 1))
    if (edit[0]?.by === 'file' || !hasRivals || isKept(edit)) return []
    return linesOf(edit).flatMap((line) => {
      if (!isWhole.has(line[0]))
        return line.filter((word) => !startsLine(word) && (word.by === 'deleted' || !isRare(word)))
      return isKept(line) && line.some(isRare) && !markup.test(joined(line)) ? [] : line
    })
  })
}

/** Pairs the words of kindred blocks: as many, and as rare, as can be in order. */
function wordGaps(blocks: ReturnType<typeof blockGaps>[number], weigh: Weigh, fit: Fit): Gap[] {
  const [old, fresh] = [blocks.old.flat(), blocks.fresh.flat()]
  if (old.length === 0 || fresh.length === 0) return [{ old, fresh, same: blocks.same }]
  const keys = blocks.fresh.flatMap((words, index) => words.map((word) => [`${index} ${keyOf(word)}`]))
  const find = placesOf(keys, (key) => key)
  const partnersOf = (word: Piece, kin: number[]) =>
    kin
      .flatMap((other) => find(`${other} ${keyOf(word)}`))
      .flatMap((place) => {
        const fits = fit(word, fresh[place] ?? word)
        return fits > 0 ? { fresh: place, worth: fits + weigh(keyOf(word)) } : []
      })
  const kin = kinOf(blocks.old, blocks.fresh, weigh)
  const partners = blocks.old.flatMap((words, index) =>
    words.map((word) => partnersOf(word, kin[index] ?? [])),
  )
  let links = bestChain(partners, fresh.length)
  const byChance = new Set(chancePairs(old, fresh, links, weigh))
  for (const [index, word] of old.entries()) if (byChance.has(word)) partners[index] = []
  if (byChance.size > 0) links = bestChain(partners, fresh.length)

  // A person's rare word that only changed places with its neighbours is still theirs, and is not lost.
  const paired = new Set(links.flatMap((link) => [old[link.old], fresh[link.fresh]]))
  const living = new Set(
    [old, fresh].flatMap(linesOf).flatMap((line) => (line.some((word) => paired.has(word)) ? line : [])),
  )
  const moved = new Set<Piece>()
  for (const [index, word] of old.entries()) {
    const other = fresh[partners[index]?.[0]?.fresh ?? -1]
    if (!other || paired.has(word) || paired.has(other) || !(living.has(word) || living.has(other))) continue
    if (word.by !== 'added' || weigh(keyOf(word)) < 1) continue
    other.by = 'added'
    paired.add(other)
    moved.add(word)
  }
  return links.map(({ previous, ...link }) => {
    const [oldWord, freshWord] = [old[link.old], fresh[link.fresh]]
    return {
      old: old.slice((previous?.old ?? -1) + 1, link.old).filter((word) => !moved.has(word)),
      fresh: fresh.slice((previous?.fresh ?? -1) + 1, link.fresh),
      same: oldWord && freshWord ? { old: [oldWord], fresh: [freshWord] } : blocks.same,
    }
  })
}

/** Puts the blocks in the order that a write gave them. One that cannot be told by itself goes with the one before it. */
function inNewOrder(old: Piece[][], fresh: Piece[][], key: (text: string) => string) {
  const [before = [], after = []] = [old, fresh].map((blocks) => blocks.map((each) => key(joined(each))))
  const places = new Map(uniquePairs(before, after).filter(([index]) => isUnedited(old[index] ?? [])))
  let place = -1
  const placed = old.map((pieces, index) => ({ pieces, place: (place = places.get(index) ?? place) }))
  return placed.sort((a, b) => a.place - b.place).map(({ pieces }) => pieces)
}

/** Lays a weave beside a new text. A write gives `plainKey`: unedited blocks with one key are the same, wherever they stand. */
export function gapsBetween(
  old: Weave,
  fresh: Weave,
  fit: Fit,
  weigh: Weigh,
  plainKey?: (text: string) => string,
) {
  const [before, after] = [blocksOf(old), blocksOf(fresh)]
  const gaps = blockGaps(plainKey ? inNewOrder(before, after, plainKey) : before, after, plainKey ?? String)
  return gaps.flatMap((gap) => wordGaps(gap, weigh, fit))
}
