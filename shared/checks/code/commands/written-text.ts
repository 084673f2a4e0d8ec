import type { Step } from '../../../plan/model'
import type { Located } from '../../../plan/text'
import { filesOf, instructionsOf, tasksOf } from '../../gsd/tasks'
import { cleanPath } from '../../paths'
import { isNegated, literally, matchesIn, sentenceAround } from '../../prose'
import { referencesOf } from '../../references/read'
import type { Context } from '../../rule'
import type { Forbidden } from '../../shell/forbidden-text'

/** Words that a step dictates: `a comment that says "…"`. */
const dictated =
  /\b(?:comment|docstring|note|message|header|heading|text|line|label|JSDoc)\b[^.\n"“`]{0,50}?(?:\b(?:says?|saying|reads?|reading|stating)\b:?|:) *["“`]([^"”`\n]{3,300})["”`]/gi
const writes = /\b(?:add|write|insert|put|include|append|leave|create)\b/i
const undoes = /\b(?:remove|delete|drop|strip|replace|currently|existing)\b/i

/** What the step puts into files: its new code, and the words that it dictates. */
function piecesOf({ plan }: Context, step: Step): { value: string; file?: string }[] {
  const task = tasksOf(plan).find(({ number }) => number === step.number)
  const parts: Located[] = task
    ? instructionsOf(plan, task)
    : [{ value: plan.text.slice(step.range.from, step.range.to), range: step.range }]
  const sentences = parts
    .flatMap((part) => [...matchesIn(part, dictated)])
    .filter(({ range, groups: [words = ''] }) => {
      const sentence = sentenceAround(plan.text, range).replace(words, '')
      return writes.test(sentence) && !undoes.test(sentence) && !isNegated(sentence)
    })
  const code = referencesOf(plan)
    .filter((each) => each.kind === 'quote')
    .filter(
      ({ intent, range }) =>
        intent === 'create' &&
        parts.some((part) => part.range.from <= range.from && range.to <= part.range.to),
    )
    .filter(
      ({ range }) =>
        !undoes.test(
          plan.text
            .slice(Math.max(0, range.from - 200), range.from)
            .trimEnd()
            .split('\n')
            .at(-2) ?? '',
        ),
    )
  return [
    ...sentences.map(({ groups: [value = ''] }) => ({ value })),
    ...code.map(({ value, file }) => ({ value, file: file?.value })),
  ]
}

/** A line that the step writes into a file where the text is forbidden. A line that the file has now may be a quotation. */
export function writtenBy(context: Context, number: number, { texts, paths, wholeWords }: Forbidden) {
  const step = context.plan.steps[number - 1]
  if (!step) return undefined
  const isSearched = (file: string) =>
    paths
      .map(cleanPath)
      .some((path) => `/${path}`.endsWith(`/${file}`) || file.startsWith(`${path.replace(/\/$/, '')}/`))
  const own = filesOf(step).map(({ value }) => value)
  const present = own.map((file) => context.facts.source?.read(file).text ?? '')
  for (const { value, file } of piecesOf(context, step)) {
    const files = file ? [file] : own
    if (!files.length || !files.every(isSearched) || /^\W*(?:before|old|remove|was)\b/im.test(value)) continue
    for (const text of texts) {
      const holds = (line: string) =>
        line.includes(text) && (!wholeWords || new RegExp(`(?<!\\w)${literally(text)}(?!\\w)`).test(line))
      const line = value
        .split('\n')
        .find(
          (each) => holds(each) && !/^-(?!-)/.test(each) && !present.some((now) => now.includes(each.trim())),
        )
      if (line) return { text, line }
    }
  }
  return undefined
}
