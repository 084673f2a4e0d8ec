import { commandsOf, shellShape } from '../gsd/commands'
import { childOf, contentOf, opening, partsOf, workOf } from '../gsd/tasks'
import { firstMatch, isConcrete, lineAround, matchesIn, wordCount } from '../prose'
import { defineRule } from '../rule'
import { quote } from '../wording'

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

const subjective = defineRule({
  id: 'criterion-subjective',
  dimension: '2',
  severity: 'warning',
  guesses: true,
  summary: 'Acceptance criteria and `<done>` can be measured: no “looks correct” or “properly configured”.',
  *check({ plan }) {
    for (const task of workOf(plan))
      for (const part of partsOf(plan, task, 'acceptance_criteria', 'done'))
        for (const { value, range } of matchesIn(part, subjectivePhrase)) {
          const { before, after } = lineAround(plan.text, range)
          const line = (before + value + after).replace(/<\/?[\w-]+>/g, '')
          if (!isConcrete(line.replace(/\b(?:UI|UX|API|CSS)\b/g, '')) && wordCount(line) <= 10)
            yield {
              range,
              step: task.number,
              message: `${quote(value)} in task ${task.number} is a matter of opinion. Say what can be seen or measured.`,
              evidence: `${quote(line)} has no path, command or number.`,
            }
        }
  },
})

const cannotFail = defineRule({
  id: 'verify-cannot-fail',
  dimension: '2',
  severity: 'blocker',
  summary:
    'A verification can fail: it is not only `echo` or `true`. One that ends in `|| true` is a warning.',
  *check({ plan }) {
    for (const task of workOf(plan)) {
      const commands = commandsOf(plan, task)
      for (const { value, range } of commands) {
        if (!/echo|true|exit|printf|^\s*:/.test(value)) continue
        const shape = shellShape(value)
        const segments = shape
          .split(/&&|\|\|?|[;\n]/)
          .map((segment) => segment.trim())
          .filter(Boolean)
        const from = range.from + value.search(/\S/)
        const place = {
          range: { from, to: from + (value.trim().split('\n', 1)[0]?.length ?? 0) },
          step: task.number,
        }
        const isIdle = (segment: string) => /^(?:(?:echo|printf)(?: [^$<>]*)?|true|:|exit 0)$/.test(segment)
        if (segments.length && segments.every(isIdle))
          yield {
            ...place,
            subject: 'idle',
            message: `The verification of task ${task.number} succeeds whatever happens. Run something that can fail.`,
            severity: commands.length > 1 ? 'warning' : undefined,
          }
        else if (/\|\| ?(?:true|:|exit 0)$/.test(shape) && !/\bexit [1-9]|\n|;/.test(shape))
          yield {
            ...place,
            severity: 'warning',
            subject: 'ignores-failure',
            message: `The verification of task ${task.number} ends by ignoring its own failure, so it always exits 0.`,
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
