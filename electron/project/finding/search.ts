import { textIfReadable } from '../files/text-file'

const maxHits = 200
const maxHitsInPlan = 20
const maxQuery = 500
const shownBefore = 60
const shownAfter = 160

/** The lines that hold the query as plain text, in any case. A long line is cut to the part around it. */
export function searchPlans(paths: string[], query: string): { path: string; line: number; text: string }[] {
  const wanted = query.trim().normalize().slice(0, maxQuery)
  if (!wanted) return []
  const pattern = new RegExp(wanted.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&'), 'iu')
  const hits = []
  for (const path of paths) {
    const text = textIfReadable(path)?.normalize()
    if (!text || !pattern.test(text)) continue
    const room = Math.min(maxHits, hits.length + maxHitsInPlan)
    for (const [index, line] of text.split('\n').entries()) {
      const at = line.search(pattern)
      if (at === -1) continue
      const from = Math.max(0, at - shownBefore)
      const shown = line.slice(from, at + wanted.length + shownAfter).trim()
      if (hits.push({ path, line: index + 1, text: from > 0 ? `…${shown}` : shown }) === room) break
    }
    if (hits.length === maxHits) break
  }
  return hits
}
