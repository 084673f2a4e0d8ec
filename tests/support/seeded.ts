import { create, int32 } from 'lib0/prng'

/** Choices that repeat exactly for one seed. */
export function seeded(seed) {
  const generator = create(seed)
  const below = (limit) => int32(generator, 0, limit - 1)
  return { below, pick: (items) => items[below(items.length)], chance: (percent) => below(100) < percent }
}
