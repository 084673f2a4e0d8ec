import type { Plan, Step } from '../../plan/model'
import type { Located } from '../../plan/text'
import type { Facts } from '../facts'
import { commandsOf } from '../gsd/commands'
import { writtenInPhase } from '../gsd/members'
import { contentOf, filesOf, partsOf, tasksOf, workOf, writtenFiles } from '../gsd/tasks'
import { runsBefore } from '../gsd/waves'
import { cleanPath, plainFilesIn } from '../paths'
import { firstMatch, lineAround, matchesIn } from '../prose'
import { defineCommonRule, defineRule, examined } from '../rule'
import { plainExcerpt, listOf, quote } from '../wording'
import { sectionOf } from './sections'

const modify = String.raw`(?:modify|edit|update|patch|amend|change|fix|refactor|(?:измени|обнови|исправи|поправи)(?:ть)?|исправь|отредактир(?:овать|уй)|修改|更新|編集)`
const saysModify = new RegExp(
  String.raw`(?<![a-zа-я])${modify}(?:(?: [^\s.,;:]{1,30}){1,4} (?:in|в) |[*:：\s]*)(?:(?:the|existing|file|файле?) )*[\x60"']?$`,
  'i',
)
const mentionsModify = new RegExp(`${modify}|modified`, 'i')
const startsWithModify = new RegExp(`^${modify}(?![a-z])`, 'i')
const mayCreate = /creat|\bnew\b|\badd\b|generat|\bif\b|\bnot\b|n't|созда|(?<![а-я])нов|если|新|创建|作成/i

/** The words by which a step says to modify the file, if it does. */
function orderToModify(plan: Plan, step: Step, file: Located): string | undefined {
  const { before, after } = lineAround(plan.text, file.range)
  const lead = before.slice(-60)
  if (mayCreate.test(lead) || /^\W{0,4}(?:new|creat|if\b|or creat)/i.test(after)) return undefined
  const order = saysModify.exec(lead)?.[0] ?? /^\W{0,3}\((?:modif(?:y|ied)|edit|update)\)/i.exec(after)?.[0]
  const isTarget = /(?:→|->)\W*$/.test(lead) && startsWithModify.test(step.title)
  return order ?? (isTarget ? step.title : undefined)
}

const writtenElsewhere = ({ phase, path }: Facts, file: string) =>
  (phase &&
    writtenInPhase(phase)
      .get(file)
      ?.filter((writer) => writer.path !== path)) ??
  []

const toModify = defineCommonRule({
  id: 'file-to-modify-missing',
  dimension: 'protocol',
  severity: 'warning',
  guesses: true,
  summary: 'A file that a step says to modify exists, or an earlier step creates it. Needs the source tree.',
  *check({ plan, facts }) {
    if (facts.past || !facts.source) return
    if (!mentionsModify.test(plan.text)) return
    const accounted = new Set<string>()
    for (const step of plan.steps) {
      const body = { value: plan.text.slice(step.range.from, step.range.to), range: step.range }
      const files = plainFilesIn(body).map((file) => ({ file, order: orderToModify(plan, step, file) }))
      for (const { file, order } of files)
        if (!order && mayCreate.test(lineAround(plan.text, file.range).before)) accounted.add(file.value)
      for (const { file, order } of step.done ? [] : files) {
        if (!order || accounted.has(file.value)) continue
        accounted.add(file.value)
        if (facts.source.kindOf(file.value) !== 'missing' || writtenElsewhere(facts, file.value).length)
          continue
        yield {
          range: file.range,
          step: step.number,
          message: `Step ${step.number} modifies ${plainExcerpt(file.value)}, which does not exist, and no earlier step creates it.`,
          evidence: `The step says ${quote(order.replace(/[*`"':：]/g, ''))}.`,
          // A bare name may well be a file deeper in the tree.
          severity: file.value.includes('/') ? undefined : 'info',
        }
      }
      for (const file of [...filesOf(step), ...step.substeps.flatMap(filesOf)]) accounted.add(file.value)
    }
  },
})

const toRead = defineRule({
  id: 'file-to-read-missing',
  dimension: '3',
  severity: 'warning',
  summary:
    'A file in `<read_first>`, or an `@` reference in `<context>`, exists by the time the plan runs. Needs the source tree.',
  *check({ plan, facts }) {
    const { source, phase, path } = facts
    if (facts.past || !source) return
    const context = sectionOf(plan, 'context')
    const references = context ? [...matchesIn(contentOf(plan, context), /^[ \t]*@\S+/gm)] : []
    const listed = tasksOf(plan).flatMap((task) =>
      partsOf(plan, task, 'read_first').flatMap((part) => [
        ...matchesIn(part, /(?<=^|, |^[ \t]{0,12}(?:[-*] )?)[^\s,]+/gm),
      ]),
    )

    const seen = new Set(writtenFiles(plan))
    for (const { value, range } of [...references, ...listed].flatMap(plainFilesIn)) {
      // Summaries are written as plans run, and the other folders are installed rather than checked in.
      if (
        seen.has(value) ||
        !value.includes('/') ||
        /SUMMARY\.md$|^(?:\.claude|node_modules|deps)\//.test(value)
      )
        continue
      seen.add(value)
      if (source.kindOf(value) !== 'missing') continue
      const writers = writtenElsewhere(facts, value)
      if (phase && writers.some((writer) => runsBefore(phase, writer.path, path))) continue
      const creators = listOf(writers.map((writer) => writer.id))
      yield {
        range,
        subject: writers.map((writer) => writer.id),
        message: creators
          ? `${plainExcerpt(value)} does not exist until ${creators} has run, and this plan does not depend on that.`
          : `${plainExcerpt(value)} is to be read first, but it does not exist, and no plan of this phase creates it.`,
      }
    }
  },
})

const toEnter = defineRule({
  id: 'verify-folder-missing',
  dimension: '2',
  severity: 'warning',
  summary:
    'The folder that a verification starts in, by `cd` or `--prefix`, exists or is written by the phase. Needs the source tree.',
  *check({ plan, facts: { source, past, phase } }) {
    if (past || !source) return
    const entered = workOf(plan).flatMap((task) =>
      commandsOf(plan, task).flatMap((command) => {
        const start = firstMatch(command, /^\s*`?(?:cd|npm --prefix) ["']?(\w[\w./-]*)["']?(?=[ ;])/g)
        const folder = cleanPath(start?.groups[0] ?? '').replace(/\/$/, '')
        return start && source.kindOf(folder) === 'missing'
          ? { folder, range: start.range, step: task.number }
          : []
      }),
    )
    const written = entered.length ? [...(phase ? writtenInPhase(phase).keys() : writtenFiles(plan))] : []
    for (const { folder, range, step } of yield* examined(entered, 'folders'))
      if (!written.some((file) => `${file}/`.startsWith(`${folder}/`)))
        yield {
          range,
          step,
          message: `Task ${step} verifies in ${plainExcerpt(folder)}, which does not exist, and no plan of this phase writes to it.`,
        }
  },
})

export const missingFileRules = [toModify, toRead, toEnter]
