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
    const longest = lastAtOrBefore(tails, 'end', pair[1])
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

/** In items sorted by `key`, the index of the last whose key is at most `value`, or -1. */
export function lastAtOrBefore<Key extends string>(
  items: readonly Record<Key, number>[],
  key: Key,
  value: number,
) {
  let low = 0
  let high = items.length
  while (low < high) {
    const middle = (low + high) >> 1
    if ((items[middle]?.[key] ?? 0) <= value) low = middle + 1
    else high = middle
  }
  return low - 1
}
