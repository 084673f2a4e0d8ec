import type { Plan } from '../../plan/model'
import type { Located } from '../../plan/text'
import { commandsOf } from '../gsd/commands'
import { childOf, contentOf, opening, partsOf, tasksOf, workOf } from '../gsd/tasks'
import { firstMatch, isConcrete, lineAround, matchesIn, wordCount } from '../prose'
import { defineCommonRule, defineRule } from '../rule'
import { onlyPrints } from '../shell/lost-failures'
import { scriptOf } from '../shell/script'
import { quote, stepName } from '../wording'

const codeInAction = defineRule({
  id: 'action-has-code',
  dimension: '2',
  severity: 'warning',
  summary: 'An `<action>` gives instructions, and holds no fenced code.',
  *check({ plan }) {
    for (const task of workOf(plan))
      for (const action of partsOf(plan, task, 'action')) {
        const fence = action.value.includes('```') && firstMatch(action, /```[\w+-]*$/gm)
        if (fence)
          yield {
            range: fence.range,
            step: task.number,
            message: `The action of task ${task.number} holds a code block. Give names, signatures and values instead.`,
          }
      }
  },
})

const vagueAction = defineRule({
  id: 'action-vague',
  dimension: '2',
  severity: 'warning',
  guesses: true,
  summary: 'An `<action>` names something definite: a path, an identifier or a value.',
  *check({ plan }) {
    for (const { tag, number: step } of workOf(plan)) {
      const action = childOf(tag, 'action')
      const text = action ? contentOf(plan, action).value.trim() : ''
      if (!action || text.length > 200 || isConcrete(text)) continue
      const words = wordCount(text)
      const aligns = /\b(?:align|match)\w*\b.*\b(?:with|to)\b|\bas (?:needed|appropriate)\b/is.test(text)
      if (words > 0 && (words < 8 || aligns))
        yield {
          range: opening(action),
          step,
          message: `The action of task ${step} is vague. Say what to change, and to what.`,
          evidence: `${quote(text)} names no path, identifier or value.`,
        }
    }
  },
})

const subjectivePhrase =
  /\b(?:looks? (?:correct|good|right|fine|nice|ok)|(?:properly|correctly) (?:configured|set up|implemented)|(?:configured|set up|implemented) (?:properly|correctly)|works? (?:correctly|properly|well|fine|as expected)|feels? (?:right|good|fast)|(?:is|are) (?:well[- ](?:structured|organi[sz]ed|written)|user-friendly|intuitive|readable|polished)|code is clean)\b|正しく(?:見える|動作する)|適切に(?:設定|実装)されて|(?:выглядит|работает) (?:правильно|корректно|хорошо|нормально)/gi

/** What says when a step is done: GSD's elements, or in prose the lines labelled "Verify:", "Done:" or "Acceptance:". */
const criteriaOf = (plan: Plan): { step: number; part: Located }[] =>
  tasksOf(plan).length
    ? workOf(plan).flatMap((task) =>
        partsOf(plan, task, 'acceptance_criteria', 'done').map((part) => ({ step: task.number, part })),
      )
    : plan.steps.flatMap(({ number, done, fields }) =>
        fields
          .filter(({ name }) => !done && /^(?:verify|done|acceptance_criteria)$/.test(name))
          .map((part) => ({ step: number, part })),
      )

const subjective = defineCommonRule({
  id: 'criterion-subjective',
  dimension: '2',
  severity: 'warning',
  guesses: true,
  summary: "A step's criteria can be measured: no “looks correct” or “properly configured”.",
  *check({ plan }) {
    for (const { step, part } of criteriaOf(plan))
      for (const { value, range } of matchesIn(part, subjectivePhrase)) {
        const { before, after } = lineAround(plan.text, range)
        const line = (before + value + after).replace(/<\/?[\w-]+>/g, '')
        if (!isConcrete(line.replace(/\b(?:UI|UX|API|CSS)\b/g, '')) && wordCount(line) <= 10)
          yield {
            range,
            step,
            message: `${quote(value)} in ${stepName(plan, step).toLowerCase()} is a matter of opinion. Say what can be seen or measured.`,
            evidence: `${quote(line)} has no path, command or number.`,
          }
      }
  },
})

const cannotFail = defineRule({
  id: 'verify-cannot-fail',
  dimension: '2',
  severity: 'blocker',
  summary: 'A verification is not only `echo` or `true`. One of several that is gets a warning.',
  *check({ plan }) {
    for (const task of workOf(plan)) {
      const commands = commandsOf(plan, task)
      for (const command of commands) {
        const { value, range } = command
        const script = /^[\s`]*(?:\w*\n)?\s*(?:echo|true|exit|printf|[:#])/.test(value) && scriptOf(command)
        if (!script || !onlyPrints(script)) continue
        const from = range.from + value.search(/\S/)
        yield {
          range: { from, to: from + (value.trim().split('\n', 1)[0]?.length ?? 0) },
          step: task.number,
          subject: 'idle',
          message: `The verification of task ${task.number} succeeds whatever happens. Run something that can fail.`,
          severity: commands.length > 1 ? 'warning' : undefined,
        }
      }
    }
  },
})

const fragile = defineRule({
  id: 'verify-counts-commits',
  dimension: '2',
  severity: 'warning',
  summary: 'A verification does not compare with `HEAD~N`, which moves with every commit of a parallel plan.',
  *check({ plan }) {
    if (!plan.text.includes('HEAD~') || /<!-- ?plan-criteria-allow: ?R6/.test(plan.text)) return
    for (const task of workOf(plan))
      for (const part of partsOf(plan, task, 'verify', 'acceptance_criteria'))
        for (const { range, groups } of matchesIn(part, /\bgit (?:diff|log)\b[^\n|&;`]{0,80}?(HEAD~\d*)/g)) {
          yield {
            range,
            step: task.number,
            message: `Task ${task.number} compares with ${groups[0]}, which depends on how many commits have been made. Name a fixed commit.`,
          }
          break
        }
  },
})

export const taskWordingRules = [codeInAction, vagueAction, subjective, cannotFail, fragile]
