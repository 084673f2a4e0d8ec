import { writtenInPhase } from '../gsd/members'
import { contentOf, filesOf, workOf } from '../gsd/tasks'
import { runsBefore } from '../gsd/waves'
import { analogsOf } from '../neighbours/patterns'
import { baseName, stemOf } from '../paths'
import { spellingsOf } from '../prose'
import { defineRule } from '../rule'
import { clip, listOf } from '../wording'

export const analogUncited = defineRule({
  id: 'analog-uncited',
  dimension: '12',
  severity: 'warning',
  summary:
    'The first task to write a file that PATTERNS.md classifies names its analog, or refers to PATTERNS.md.',
  *check({ plan, facts: { phase, path } }) {
    const analogs = analogsOf(phase)
    if (!phase || !analogs?.size) return
    const seen = new Set<string>()
    const writtenBefore = (file: string) =>
      writtenInPhase(phase)
        .get(file)
        ?.some((writer) => runsBefore(phase, writer.path, path))
    for (const task of workOf(plan)) {
      const text = contentOf(plan, task.tag).value
      const lower = text.toLowerCase()
      const refers = /\bPATTERNS\b/.test(text)
      // Each analog is looked for in the task's whole text, so the number of files that are examined is bounded.
      for (const { value, range } of filesOf(task).slice(0, 50)) {
        const models = seen.has(value) || writtenBefore(value) ? undefined : analogs.get(value)
        seen.add(value)
        if (!models || refers) continue
        // Files such as route.ts are told apart only by their folders.
        const named = (model: string) =>
          text.includes(model) ||
          (stemOf(model) !== stemOf(value) &&
            (/[A-Z_]/.test(stemOf(model))
              ? spellingsOf(stemOf(model)).some((spelling) => lower.includes(spelling))
              : text.includes(baseName(model))))
        if (!models.some(named))
          yield {
            range,
            step: task.number,
            message: `Task ${task.number} writes ${clip(value)} without naming its analog in PATTERNS.md, ${listOf(
              models.map((model) => clip(model)),
              'or',
            )}.`,
          }
      }
    }
  },
})
