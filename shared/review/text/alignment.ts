import { lastPassing } from '../../plan/sorted'

/** An index in an old list, and the index of the same item in the new one. */
export type Pair = readonly [before: number, after: number]

/** A place in the new list that an old item could have, and what pairing the two is worth. */
export type Partner = Record<'fresh' | 'worth', number>

/** A run of pairs in the order of both lists, by its last pair. */
export type Chain = Partner & { old: number; previous?: Chain }

/** Small, so that it only decides between chains that are otherwise worth the same. */
const unbrokenWorth = 0.0001

const better = (one?: Chain, other?: Chain) => ((other?.worth ?? 0) > (one?.worth ?? 0) ? other : one)

/** The heaviest chain, given for each old item its possible partners in order. Its last link lies past both ends. */
export function bestChain(partners: Partner[][], places: number): Chain[] {
  // A Fenwick tree of the best chains, by where they end in the new list.
  const tree: (Chain | undefined)[] = Array.from({ length: places + 1 })
  const latest: (Chain | undefined)[] = [...tree]
  const bestBefore = (at: number): Chain | undefined =>
    at > 0 ? better(bestBefore(at & (at - 1)), tree[at]) : undefined
  for (const [old, own] of partners.entries())
    for (const { fresh, worth } of own.toReversed()) {
      const beside = latest[fresh - 1]
      const unbroken =
        beside?.old === old - 1 ? { ...beside, worth: beside.worth + unbrokenWorth } : undefined
      const previous = better(bestBefore(fresh), unbroken)
      const chain = (latest[fresh] = { old, fresh, worth: (previous?.worth ?? 0) + worth, previous })
      for (let at = fresh + 1; at <= places; at += at & -at) tree[at] = better(tree[at], chain)
    }
  const links: Chain[] = [{ old: partners.length, fresh: places, worth: 0, previous: bestBefore(places) }]
  for (const { previous } of links) if (previous) links.push(previous)
  return links.reverse()
}

/** The largest selection of pairs, given in old order, that is in the new order too. */
export function inSameOrder(pairs: readonly Pair[]): Pair[] {
  interface Link {
    pair: Pair
    end: number
    previous: Link | undefined
  }
  const tails: Link[] = []
  for (const pair of pairs) {
    const longest = lastPassing(tails, ({ end }) => end <= pair[1])
    tails[longest + 1] = { pair, end: pair[1], previous: tails[longest] }
  }
  const run: Pair[] = []
  for (let link = tails.at(-1); link; link = link.previous) run.push(link.pair)
  return run.reverse()
}

function onlyPlaces(keys: readonly string[]) {
  const places = new Map<string, number | undefined>()
  keys.forEach((key, index) => places.set(key, places.has(key) ? undefined : index))
  return places
}

/** Pairs the keys that each list has exactly once, in old order. An empty key pairs with nothing. */
export function uniquePairs(before: readonly string[], after: readonly string[]): Pair[] {
  const later = onlyPlaces(after)
  const pairs: Pair[] = []
  for (const [key, index] of onlyPlaces(before)) {
    const other = later.get(key)
    if (key && index !== undefined && other !== undefined) pairs.push([index, other])
  }
  return pairs
}
