/** The items whose name holds every word of the query: first those that start with it, then those with a word that does. */
export function matching<Item>(items: Item[], query: string, nameOf: (item: Item) => string): Item[] {
  const words = query.normalize().toLowerCase().split(/\s+/).filter(Boolean)
  const phrase = words.join(' ')
  return items
    .map((item) => ({ item, name: nameOf(item).normalize().toLowerCase() }))
    .filter(({ name }) => words.every((word) => name.includes(word)))
    .map(({ item, name }) => ({
      item,
      rank: name.startsWith(phrase) ? 0 : name.includes(` ${phrase}`) ? 1 : 2,
    }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item)
}
