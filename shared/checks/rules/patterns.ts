import type { Plan } from '../../plan/model'
import type { Facts } from '../facts'
import { writtenInPhase } from '../gsd/members'
import { contentOf, filesOf, workOf } from '../gsd/tasks'
import { runsBefore } from '../gsd/waves'
import { patternsOf } from '../neighbours/patterns'
import { baseName, stemOf } from '../paths'
import { lowerCaseOf, rootsOf, spellingsOf } from '../prose'
import { defineRule, examined } from '../rule'
import { plainExcerpt, listOf, quote } from '../wording'

/** The files that the plan is the first to write, each with the task that does so. */
function firstWrites(plan: Plan, { phase, path }: Facts) {
  const seen = new Set<string>()
  const writtenBefore = (file: string) =>
    phase &&
    writtenInPhase(phase)
      .get(file)
      ?.some((writer) => runsBefore(phase, writer.path, path))
  return workOf(plan).flatMap((task) =>
    filesOf(task).flatMap((file) => {
      if (seen.has(file.value) || writtenBefore(file.value)) return []
      seen.add(file.value)
      return { file, task }
    }),
  )
}

/** Whether a text names the model for a file. Files such as route.ts are told apart only by their folders. */
function namesModel(text: string, model: string, file: string): boolean {
  if (text.includes(model)) return true
  const stem = stemOf(model)
  if (stem === stemOf(file)) return false
  if (!/[A-Z_]/.test(stem)) return text.includes(baseName(model))
  const lower = text.toLowerCase()
  return spellingsOf(stem).some((spelling) => lower.includes(spelling))
}

const refersToPatterns = (text: string) => /\bPATTERNS\b/.test(text)

const anyOf = (files: string[]) =>
  listOf(
    files.map((file) => plainExcerpt(file)),
    'or',
  )

const analogUncited = defineRule({
  id: 'analog-uncited',
  dimension: '12',
  severity: 'warning',
  summary:
    'The first task to write a file that PATTERNS.md classifies names its analog, or refers to PATTERNS.md.',
  *check({ plan, facts }) {
    const analogs = patternsOf(facts.phase)?.analogs
    if (!analogs?.size) return
    const classified = firstWrites(plan, facts).filter(({ file }) => analogs.has(file.value))
    for (const { file, task } of yield* examined(classified, 'classified files')) {
      const text = contentOf(plan, task.tag).value
      const models = analogs.get(file.value)?.slice(0, 20) ?? []
      if (!refersToPatterns(text) && !models.some((model) => namesModel(text, model, file.value)))
        yield {
          range: file.range,
          step: task.number,
          subject: models,
          message: `Task ${task.number} writes ${plainExcerpt(file.value)} without naming its analog in PATTERNS.md, ${anyOf(models)}.`,
        }
    }
  },
})

const sharedOmitted = defineRule({
  id: 'shared-pattern-omitted',
  dimension: '12',
  severity: 'warning',
  guesses: true,
  summary:
    'A plan that writes a file to which a shared pattern applies names the pattern or its source, or refers to PATTERNS.md.',
  *check({ plan, facts }) {
    const patterns = patternsOf(facts.phase)
    if (!patterns?.shared.length || refersToPatterns(plan.text)) return
    const writes = firstWrites(plan, facts)
    for (const { title, sources, files, roles } of yield* examined(patterns.shared, 'shared patterns')) {
      const write = writes.find(
        ({ file }) =>
          files.has(file.value) || patterns.roles.get(file.value)?.some((role) => roles.has(role)),
      )
      if (!write || !sources.length) continue
      const { file, task } = write
      const roots = rootsOf(title.slice(0, 200))
      const named = roots.filter((root) => lowerCaseOf(plan).includes(root)).length * 2 >= roots.length
      if (!named && !sources.slice(0, 20).some((source) => namesModel(plan.text, source, file.value)))
        yield {
          range: file.range,
          step: task.number,
          subject: title,
          message: `Task ${task.number} writes ${plainExcerpt(file.value)} without the shared pattern ${quote(title)}. Say how it applies.`,
          evidence: `PATTERNS.md applies it to this file, and the plan names neither it nor ${anyOf(sources)}.`,
        }
    }
  },
})

export const patternRules = [analogUncited, sharedOmitted]
