import { contentOf, workOf } from '../gsd/tasks'
import { inventedPackagesOf, openQuestionsOf } from '../neighbours/research'
import { isNegated, lineAround, matchesIn, namePattern } from '../prose'
import { definePhaseRule, defineRule, examined } from '../rule'
import { counted, listOf, quote } from '../wording'

const unresolved = definePhaseRule({
  id: 'research-unresolved',
  dimension: '11',
  severity: 'blocker',
  summary: "RESEARCH.md's Open Questions are marked `(RESOLVED)`, in the heading or one by one.",
  *check(phase) {
    const open = openQuestionsOf(phase)
    if (open?.length)
      yield {
        key: 'phase',
        message: 'RESEARCH.md has open questions. Answer them, then mark the section (RESOLVED).',
        evidence: `${counted(open.length, 'question')} not marked: ${listOf(open.map((question) => quote(question, 60)))}.`,
      }
  },
})

const invented = defineRule({
  id: 'package-not-legitimate',
  dimension: '11',
  severity: 'blocker',
  summary: "No task installs a package that RESEARCH.md's legitimacy audit marks `[SLOP]`.",
  *check({ plan, facts }) {
    const packages = yield* examined(
      inventedPackagesOf(facts.phase)?.filter(Boolean) ?? [],
      'rejected packages',
    )
    if (!packages.length) return
    const pattern = namePattern(packages)
    for (const task of workOf(plan))
      for (const { value, range } of matchesIn(contentOf(plan, task.tag), pattern)) {
        const lead = lineAround(plan.text, range).before.slice(-120)
        if (
          /\b(?:npm|pnpm|yarn|bun|pip3?|uv|poetry|cargo|gem) (?:install|add|i) [^`&;]*$/.test(lead) &&
          !isNegated(lead.replace(/--\S+/g, ''))
        )
          yield {
            range,
            step: task.number,
            message: `Task ${task.number} installs ${quote(value)}, which the research found not to be a real package.`,
          }
      }
  },
})

export const researchRules = [unresolved, invented]
