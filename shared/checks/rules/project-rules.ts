import { commandsOf } from '../gsd/commands'
import { keyRange } from '../gsd/frontmatter'
import { instructionsOf, workOf, writtenFiles } from '../gsd/tasks'
import { projectRulesOf } from '../neighbours/project-rules'
import { isSourceFile } from '../paths'
import { isNegated, lineAround, matchesIn, mayName, namePattern, sentenceAround } from '../prose'
import { defineRule } from '../rule'
import { quote } from '../wording'

const installs = /\b(?:install|add|i)(?: -[\w-]+| [\w@/.-]+){0,6} `?$|\b(?:from |require\()['"]$/i
const uses =
  /\b(?:use|using|with|via|run|call|import|configure|set up) (?:the )?`?$|(?:^|`|&&|>)\s*(?:npx )?$/i

const forbidden = defineRule({
  id: 'claude-md-forbidden',
  dimension: '10',
  severity: 'warning',
  guesses: true,
  summary: 'No task uses a tool, package or call that CLAUDE.md forbids by name.',
  *check({ plan, facts }) {
    const banned = projectRulesOf(facts.phase)?.banned.filter(({ name }) => mayName(plan, name))
    if (!banned?.length) return
    const pattern = namePattern(banned.map(({ name }) => name))
    for (const task of workOf(plan)) {
      const left = new Map(banned.map((ban) => [ban.name.toLowerCase(), ban]))
      for (const part of [...instructionsOf(plan, task), ...commandsOf(plan, task)])
        for (const { value, range } of matchesIn(part, pattern)) {
          const ban = left.get(value.toLowerCase())
          if (!ban) continue
          const lead = lineAround(plan.text, range).before.slice(-80)
          // A ban on a package says nothing against the same word in prose or as a variable.
          const used =
            installs.test(lead) ||
            (!/\binstall\b/.test(ban.sentence) && (uses.test(lead) || value.includes('.')))
          const sentence = sentenceAround(plan.text, range)
          if (
            !used ||
            isNegated(sentence.replace(/--\S+/g, '')) ||
            /\b(?:remov|replac|grep|migrat|uninstall)/i.test(sentence)
          )
            continue
          left.delete(value.toLowerCase())
          yield {
            range,
            step: task.number,
            message: `Task ${task.number} uses ${quote(ban.name)}, which CLAUDE.md forbids.`,
            evidence: `CLAUDE.md says ${quote(ban.sentence, 160)}.`,
          }
        }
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
    for (const { name, sentence } of required)
      if (!plan.text.includes(name) && !plan.text.includes(name.replace(' run ', ' ')))
        yield {
          range: keyRange(plan, 'files_modified'),
          message: `The plan changes source code, but never runs ${quote(name)}.`,
          severity: /^(?:when|if)\b/i.test(sentence) ? 'info' : undefined,
          evidence: `CLAUDE.md says ${quote(sentence, 160)}.`,
        }
  },
})

export const projectRules = [forbidden, omitted]
