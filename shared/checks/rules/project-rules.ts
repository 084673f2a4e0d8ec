import { keyRange } from '../gsd/frontmatter'
import { writtenFiles } from '../gsd/tasks'
import { usesOf } from '../gsd/usage'
import { projectRulesOf } from '../neighbours/project-rules'
import { isSourceFile } from '../paths'
import { defineCommonRule, examined } from '../rule'
import { quote, stepName } from '../wording'

const forbidden = defineCommonRule({
  id: 'claude-md-forbidden',
  dimension: '10',
  severity: 'warning',
  guesses: true,
  summary: 'No step uses a tool, package or call that CLAUDE.md, AGENTS.md or GEMINI.md forbids by name.',
  *check({ plan, facts }) {
    for (const ban of yield* examined(projectRulesOf(facts.instructions()).banned, 'bans'))
      for (const { range, step } of usesOf(plan, ban))
        yield {
          range,
          step,
          subject: ban.name,
          message: `${stepName(plan, step)} uses ${quote(ban.name)}, which ${ban.file} forbids.`,
          evidence: `${ban.file} says ${quote(ban.sentence, 160)}.`,
        }
  },
})

const omitted = defineCommonRule({
  id: 'claude-md-step-omitted',
  dimension: '10',
  severity: 'warning',
  guesses: true,
  summary:
    'A plan that changes source code runs the commands that those files say must always be run. Where that has a condition, and in a prose plan, a note.',
  *check({ plan, facts }) {
    const { required } = projectRulesOf(facts.instructions())
    const last = plan.steps.at(-1)
    const gsd = plan.dialect === 'gsd'
    const range = gsd ? keyRange(plan, 'files_modified') : !last?.done && last?.titleRange
    if (!range || !required.length || ![...writtenFiles(plan)].some(isSourceFile)) return
    for (const { command, sentence, file } of yield* examined(required, 'required commands'))
      if (!plan.text.includes(command) && !plan.text.includes(command.replace(' run ', ' ')))
        yield {
          range,
          subject: command,
          message: `The plan changes source code, but never runs ${quote(command)}.`,
          severity: !gsd || /^(?:when|if)\b/i.test(sentence) ? 'info' : undefined,
          evidence: `${file} says ${quote(sentence, 160)}.`,
        }
  },
})

export const projectRules = [forbidden, omitted]
