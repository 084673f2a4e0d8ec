import { Refusal } from '#shared/protocol/refusal'
import type { Person, Target, Thread, ThreadDraft } from '#shared/review/model'
import { locateTarget } from '#shared/review/targets'
import type { OpenPlan } from '../open-plan'
import { readingOf } from './reading'

const targets: Record<NonNullable<Thread['request']>['kind'], Target['kind'][]> = {
  delete: ['step', 'text'],
  edit: ['step'],
  add: ['step', 'plan'],
  move: ['step'],
  keep: ['step'],
  replace: ['text'],
  kill: ['plan', 'step', 'text'],
}

function checkDraft({ request, target, body }: ThreadDraft): void {
  if (!request && !body.trim()) throw new Refusal('A comment needs some text.')
  if (!request) return
  if (!targets[request.kind].includes(target.kind))
    throw new Refusal(`A request to ${request.kind} must be about a ${targets[request.kind].join(' or ')}.`)
  if ('text' in request && request.kind !== 'replace' && !request.text.trim())
    throw new Refusal(`A request to ${request.kind} needs some text.`)
}

/** Refuses a draft that makes no sense, and lets the anchor of one that retitles a step know the new title. */
export function vetted<Draft extends ThreadDraft>(draft: Draft): Draft {
  checkDraft(draft)
  const { request, target } = draft
  if (request?.kind !== 'edit' || target.kind !== 'step') return draft
  return { ...draft, target: { ...target, step: { ...target.step, asked: request.text.slice(0, 300) } } }
}

let lastStamp = 0

/** Never the same twice, since threads are ordered by it and a batch has an order. */
export const stamp = () => (lastStamp = Math.max(Date.now(), lastStamp + 1))

/** Whether someone's new request takes the place of an earlier one of theirs, on the same step. */
function supersedes({ request: next, target }: Thread, { request: earlier, target: earlierTarget }: Thread) {
  if (!next || !earlier) return false
  if (next.kind === 'add' || earlier.kind === 'add')
    return next.kind === 'add' && earlier.kind === 'add' && next.text === earlier.text
  if (next.kind === 'kill') return true
  if (earlierTarget.kind === 'text' || target.kind === 'text') return next.kind === 'keep'
  return (
    next.kind === earlier.kind || [next, earlier].some(({ kind }) => kind === 'keep' || kind === 'delete')
  )
}

function withdrawnBy(open: OpenPlan, added: Thread[], author: Person): Thread[] {
  const requests = added.filter(({ request }) => request)
  if (!requests.length) return []
  const earlier = [...open.maps.threads.values()].filter(
    (thread) => thread.request && thread.state === 'open' && thread.author.id === author.id,
  )
  if (earlier.length + requests.length < 2) return []
  const { doc, plan } = readingOf(open)
  const bySubject = new Map<number | string, Thread[]>()
  const withdrawn: Thread[] = []
  for (const [index, thread] of [...earlier, ...requests].entries()) {
    const place = thread.request?.kind === 'kill' ? 'kill' : locateTarget(doc, plan, thread.target)
    const subject = typeof place === 'string' ? place : place.step?.number
    if (subject === undefined || subject === 'detached') continue
    const standing = [thread]
    for (const other of bySubject.get(subject) ?? [])
      if (index >= earlier.length && supersedes(thread, other))
        withdrawn.push({ ...other, state: 'dismissed' })
      else standing.push(other)
    bySubject.set(subject, standing)
  }
  return withdrawn
}

/** What storing these drafts would write, by id: the new threads, and the requests that they withdraw. */
export function admit(plan: OpenPlan, drafts: ThreadDraft[], author: Person): Map<string, Thread> {
  const round = plan.maps.rounds.size + 1
  const added = drafts.flatMap((draft): Thread[] => {
    const known = plan.maps.threads.get(draft.id)
    if (known && known.author.id !== author.id) throw new Refusal('Someone else’s thread has that id.')
    return known ? [] : [{ ...vetted(draft), author, at: stamp(), round, state: 'open', replies: [] }]
  })
  return new Map([...added, ...withdrawnBy(plan, added, author)].map((thread) => [thread.id, thread]))
}
