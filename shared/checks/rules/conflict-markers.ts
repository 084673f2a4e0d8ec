import { defineCommonRule } from '../rule'

/** Git writes seven signs and a label. A repository can ask for more, with `conflict-marker-size`. */
const marker = /^(<{7,}|>{7,})(?: .*)?$/gm

export const conflictMarkers = defineCommonRule({
  id: 'conflict-markers',
  dimension: 'schema',
  severity: 'blocker',
  summary: "No line is one of git's conflict markers, not even in a code block.",
  *check({ plan: { text } }) {
    const markers = [...text.matchAll(marker)].map(({ 0: line, 1: signs = '', index }) => ({
      signs,
      range: { from: index, to: index + line.length },
    }))
    for (let at = 0; at < markers.length; at++) {
      const { signs = '', range } = markers[at] ?? {}
      if (!range) break
      const isPair = signs.startsWith('<') && markers[at + 1]?.signs === '>'.repeat(signs.length)
      if (isPair) at++
      // A longer row on its own is someone's ornament.
      if (isPair || signs.length === 7)
        yield {
          subject: isPair ? 'pair' : 'lone',
          message: isPair
            ? 'A merge conflict starts here, so the plan holds two versions of this passage. Keep one, and remove the markers.'
            : 'This line is left over from a merge conflict. Check the text around it, and remove it.',
          range,
        }
    }
  },
})
