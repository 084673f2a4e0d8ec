import { keyRange } from '../gsd/frontmatter'
import { writtenFiles } from '../gsd/tasks'
import { usesOf } from '../gsd/usage'
import { projectRulesOf } from '../neighbours/project-rules'
import { isSourceFile } from '../paths'
import { defineRule, examined } from '../rule'
import { quote } from '../wording'

const forbidden = defineRule({
  id: 'claude-md-forbidden',
  dimension: '10',
  severity: 'warning',
  guesses: true,
  summary: 'No task uses a tool, package or call that CLAUDE.md forbids by name.',
  *check({ plan, facts }) {
    for (const ban of yield* examined(projectRulesOf(facts.phase)?.banned ?? [], 'bans'))
      for (const { range, step } of usesOf(plan, ban))
        yield {
          range,
          step,
          subject: ban.name,
          message: `Task ${step} uses ${quote(ban.name)}, which CLAUDE.md forbids.`,
          evidence: `CLAUDE.md says ${quote(ban.sentence, 160)}.`,
        }
  },
})

const omitted = defineRule({
  id: 'claude-md-step-omitted',
  dimension: '10',
  severity: 'warning',
  guesses: true,
  summary:
    'A plan that changes source code runs the commands that CLAUDE.md says must always be run. Where that has a condition, a note.',
  *check({ plan, facts }) {
    const required = projectRulesOf(facts.phase)?.required
    if (!required?.length || ![...writtenFiles(plan)].some(isSourceFile)) return
    for (const { command, sentence } of yield* examined(required, 'required commands'))
      if (!plan.text.includes(command) && !plan.text.includes(command.replace(' run ', ' ')))
        yield {
          range: keyRange(plan, 'files_modified'),
          subject: command,
          message: `The plan changes source code, but never runs ${quote(command)}.`,
          severity: /^(?:when|if)\b/i.test(sentence) ? 'info' : undefined,
          evidence: `CLAUDE.md says ${quote(sentence, 160)}.`,
        }
  },
})

export const projectRules = [forbidden, omitted]
