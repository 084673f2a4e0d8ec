/** Characters, in all. */
const mostRemembered = 300_000

/** Keeps the results for the texts most recently read, so that a key press reads only the block that it changed. */
export function remembering<Result>(read: (text: string) => Result) {
  const known = new Map<string, Result>()
  let size = 0
  return (text: string) => {
    const result = known.get(text) ?? read(text)
    if (!known.delete(text)) size += text.length
    known.set(text, result)
    if (size > mostRemembered)
      for (const oldest of known.keys()) {
        known.delete(oldest)
        size -= oldest.length
        if (size < mostRemembered / 2) break
      }
    return result
  }
}
