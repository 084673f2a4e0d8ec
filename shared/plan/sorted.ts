/** The index of the last item that passes, or -1, where all that pass come before all that do not. */
export function lastPassing<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let low = 0
  let high = items.length
  while (low < high) {
    const middle = (low + high) >> 1
    if (passes(items[middle] as Item)) low = middle + 1
    else high = middle
  }
  return low - 1
}
