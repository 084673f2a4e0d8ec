import { structuredPatch } from 'diff'
import { positionsIn } from '../plan/text'
import type { FeedbackItem, Person, Thread } from './model'
import type { Reading } from './requests'
import { locateStep, locateTarget } from './targets'

/** A guest can type any name, the owner's included. An agent's name already says what it is. */
export const nameOf = ({ id, name, role }: Person) =>
  role === 'owner' || id === 'agent' ? name : `${name} (guest)`

function kindOf({ request, diagnostic, target }: Thread): FeedbackItem['kind'] {
  if (request) return request.kind === 'edit' || request.kind === 'replace' ? 'change' : request.kind
  return diagnostic ? 'diagnostic' : target.kind === 'plan' ? 'global' : 'comment'
}

/** Says where in this text each thread is. */
export function itemsIn({ doc, plan }: Reading): (thread: Thread) => FeedbackItem {
  const positionOf = positionsIn(plan.text)
  return (thread) => {
    const { target, request } = thread
    const item: FeedbackItem = {
      thread: thread.id,
      kind: kindOf(thread),
      author: nameOf(thread.author),
      body: thread.body,
      text: request && 'text' in request ? request.text : undefined,
      rule: thread.diagnostic?.rule,
      replies: thread.replies.map(({ author, body }) => ({ author: nameOf(author), body })),
    }
    // What an applied request was about has made way for its own words.
    const applied = thread.state === 'applied'
    const place = locateTarget(doc, plan, target)
    if (place === 'detached') {
      item.detached = true
      if (target.kind === 'step') item.title = target.step.title
      else if (target.kind === 'text') item.quote = target.anchor.quote
    } else if (place !== 'plan') {
      item.step = place.step?.number
      item.title = applied && target.kind === 'step' ? target.step.title : place.step?.title
      item.line = positionOf(place.range.from).line
      if (target.kind === 'text' || !place.step)
        item.quote =
          applied && target.kind === 'text'
            ? target.anchor.quote
            : plan.text.slice(place.range.from, place.range.to)
    }
    if (request?.kind === 'add') item.after = request.first ? 0 : item.step
    if (request?.kind === 'move') {
      const leader = request.after && locateStep(doc, plan, request.after)
      item.after = request.after ? leader?.step?.number : 0
      if (item.after === undefined) item.text = request.after?.title
      if (leader && !leader.step) item.afterLine = positionOf(leader.range.from).line
    }
    return item
  }
}

const diffBudgetMs = 250

/** The hunks of a unified diff. If they take too long to find, every line is listed as replaced. */
export function unifiedDiff(before: string, after: string): string | undefined {
  if (before === after) return undefined
  const [old, fresh] = [before.split('\n'), after.split('\n')]
  const hunks = structuredPatch('', '', before, after, '', '', { context: 2, timeout: diffBudgetMs })
    ?.hunks ?? [
    {
      oldStart: 1,
      oldLines: old.length,
      newStart: 1,
      newLines: fresh.length,
      lines: [...old.map((line) => `-${line}`), ...fresh.map((line) => `+${line}`)],
    },
  ]
  return hunks
    .flatMap((hunk) => [
      `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
      ...hunk.lines,
    ])
    .join('\n')
}
