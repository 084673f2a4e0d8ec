import { normalise } from '../plan/text'
import { excerpt } from './describe'
import { feedbackWords, type Words } from './feedback-words'
import type { Feedback, FeedbackItem, Remark } from './model'
import { fenced, visible } from './visible'

// Only this file's own words start a line. What people wrote is inside one, or behind a quotation mark.
const inline = (text: string, length = 300) => visible(excerpt(text, length))

const quote = (text: string, label = '', indent = '  ') =>
  text.trim()
    ? visible(`${label && `${inline(label)}: `}${normalise(text).replace(/^\n+/, '').trimEnd()}`)
        .split('\n')
        .map((line) => `${indent}> ${line}`.trimEnd())
    : []

function placeOf({ step, line, quote, detached }: FeedbackItem, words: Words) {
  if (detached) return words.detached
  const parts = [step && words.step(step), line && quote !== undefined && words.line(line)].filter(Boolean)
  return parts.join(', ').replace(/^./, (letter) => letter.toUpperCase()) || words.plan
}

function destinationOf({ kind, after, afterLine, detached }: FeedbackItem, words: Words) {
  if (after !== undefined) return after ? words.after(after) : words.start
  if (afterLine) return words.afterLine(afterLine)
  return detached || kind === 'move' ? words.afterGone : words.end
}

/** A long quote keeps both its ends, which say how far it reaches. */
function subjectOf({ quote, title = '' }: FeedbackItem) {
  if (!quote) return inline(title)
  return `“${quote.length > 600 ? `${inline(quote)} ${inline(quote.slice(-200).replace(/^[\uDC00-\uDFFF]/, ''))}` : inline(quote, 600)}”`
}

function linesOf(item: FeedbackItem, words: Words): string[] {
  const { body, text = '' } = item
  const head = (place: string, subject: string) => `- [${place}] ${subject}`.trimEnd()
  const [place, subject] = [placeOf(item, words), subjectOf(item)]
  const reason = quote(body, words.reason)
  switch (item.kind) {
    case 'delete':
      return [head(place, subject), ...quote(body.trim() || words.noReason, words.reason)]
    case 'change':
      return [
        head(place, `${words.was}: ${subject}`),
        ...quote(text.trim() ? text : '“”', words.now),
        ...reason,
      ]
    case 'add': {
      const [title = '', ...rest] = normalise(text).trim().split('\n')
      return [head(destinationOf(item, words), inline(title, Infinity)), ...quote(rest.join('\n')), ...reason]
    }
    case 'move':
      return [head(place, subject), ...quote(`${destinationOf(item, words)} ${text}`, words.to), ...reason]
    case 'keep':
      return [head(place, subject), ...reason]
    case 'kill':
      return [...quote(text, '', ''), ...quote(body, words.reason, '')]
    case 'global':
      return quote(body, '', '')
    case 'comment':
      return [head(place, subject), ...quote(body)]
    case 'diagnostic':
      return [head(place, subject), ...(body ? quote(body, item.rule) : quote(item.rule ?? ''))]
  }
}

function itemText(item: FeedbackItem, words: Words): string {
  const indent = item.kind === 'kill' || item.kind === 'global' ? '' : '  '
  const notes = [inline(item.author), item.since && words.since(item.since), item.broken && words.broken]
  return [
    ...linesOf(item, words),
    `${indent}> — ${notes.filter(Boolean).join('; ')}`,
    ...item.replies.flatMap(({ author, body }) => quote(body, `↳ ${author}`, indent)),
  ].join('\n')
}

const section = (heading: string, parts: string[], note?: string | false, between = '\n') =>
  parts.length ? [`## ${heading}\n${note ? `${note}\n` : ''}${parts.join(between)}`] : []

const requestKinds = new Set(['delete', 'change', 'add', 'move', 'kill'])

/** The message for the agent, in the review protocol's structure. Its last line is the result. */
export function feedbackText(feedback: Feedback): string {
  const { result, diff, steps = [], note, by, override } = feedback
  const words = feedbackWords[feedback.language]
  const approved = result === 'APPROVE'
  const items: FeedbackItem[] = note.trim()
    ? [{ thread: '', kind: 'global', author: by, body: note, replies: [] }, ...feedback.items]
    : feedback.items
  const notes: Record<string, string | false> = { keep: words.keepNote, global: approved && words.binding }
  const stances = (label: string, remarks: Remark[]) =>
    remarks.flatMap(({ author, body }) => [`- ${label}: ${inline(author)}`, ...quote(body)])
  const applied = approved && items.some(({ kind }) => requestKinds.has(kind))
  const order = steps.map((title, index) => `- [${index + 1}] ${inline(title)}`)
  const closing = [
    applied && words.applied,
    approved && (applied || diff) && words.reread,
    approved && feedback.scripted ? words.scripted : words[result],
  ]
  return [
    '# Plan Feedback',
    words.count(items.length),
    ...Object.entries(words.headings).flatMap(([kind, heading]) => {
      const parts = items.filter((item) => item.kind === kind).map((item) => itemText(item, words))
      return section(heading, parts, notes[kind], kind === 'global' ? '\n\n' : '\n')
    }),
    ...section(words.edits, diff ? [fenced(diff, 'diff')] : [], words.editsNote),
    ...section(words.reviewers, [
      ...stances(words.approves, feedback.approvals),
      ...stances(words.objects, feedback.objections),
      ...stances(words.override, override ? [{ author: by, body: override }] : []),
    ]),
    ...section(words.order, order, steps.map((_, index) => `[${index + 1}]`).join(' → ')),
    closing.filter(Boolean).join(' '),
    `---\n${words.result}: ${result}\n`,
  ].join('\n\n')
}
