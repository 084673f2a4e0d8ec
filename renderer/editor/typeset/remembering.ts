import type { Part } from './parts'

/** Past this, reading a block again on each key would be felt, so it gets no styles. */
const longestBlock = 60_000
/** Characters, in all. */
const mostRemembered = 300_000

/** Keeps the parts of the texts most recently read, so that a key press reads only the block that it changed. */
export function remembering(read: (text: string) => Part[]) {
  const known = new Map<string, Part[]>()
  let size = 0
  return (text: string) => {
    if (text.length > longestBlock) return []
    const parts = known.get(text) ?? read(text)
    if (!known.delete(text)) size += text.length
    known.set(text, parts)
    if (size > mostRemembered)
      for (const oldest of known.keys()) {
        known.delete(oldest)
        size -= oldest.length
        if (size < mostRemembered / 2) break
      }
    return parts
  }
}
