import { lastPassing } from '../../plan/sorted'

/** An index in an old list, and the index of the same item in the new one. */
export type Pair = readonly [before: number, after: number]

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
