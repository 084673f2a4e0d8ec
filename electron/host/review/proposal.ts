import { normalise, type TextChange } from '#shared/plan/text'
import type { CommandArguments } from '#shared/protocol/messages'
import type { Obstacle } from '#shared/protocol/review'
import { describeRequest, quoted } from '#shared/review/describe'
import { itemsIn, nameOf, unifiedDiff } from '#shared/review/feedback'
import { feedbackText } from '#shared/review/feedback-text'
import type { Feedback, Round, Stance, Thread, ThreadState } from '#shared/review/model'
import { proposesChange, tryRequests, type Reading } from '#shared/review/requests'
import type { KeyedReport } from '../checking/worker'
import type { CommandContext } from '../client'
import type { OpenPlan } from '../open-plan'
import { sha256 } from '../sha256'
import type { Store } from '../store/database'
import { versionSource, versionsOf } from '../store/versions'
import { admit } from './admit'
import { agendaOf, type Agenda } from './agenda'
import { countApprovals } from './approvals'
import { citer } from './cite'
import { parseAs, readingOf } from './reading'

export type VerdictInput = CommandArguments<'verdict.send'>

/** All that a verdict would do to one plan. Making it changes nothing. */
export interface Proposal {
  plan: OpenPlan
  /** The text that the verdict is about, and the changes that lead to it. */
  text: string
  batches: TextChange[][]
  /** The threads to store with the round. */
  threads: Thread[]
  round: Omit<Round, 'version' | 'fileHash'>
  obstacles: Obstacle[]
}

/** The findings in a text. */
export interface CheckedText extends KeyedReport {
  text: string
}

const results = { approve: 'APPROVE', revise: 'REVISE', deny: 'DENY', cancel: 'CANCEL' } as const

export const textChanged: Obstacle = {
  kind: 'changed',
  message: 'The plan changed while you were reading it. Look at the change, then decide again.',
}

function agentText(store: Store, plan: OpenPlan): string {
  const latest = versionsOf(store, plan.id).findLast(({ cause }) => cause === 'opened' || cause === 'outside')
  return latest ? normalise(versionSource(store, plan.id, latest.id)) : plan.text
}

function fileObstacles({ file: { status } }: OpenPlan): Obstacle[] {
  const obstacles: Obstacle[] = []
  if (status.conflicts.length)
    obstacles.push({
      kind: 'conflict',
      message: 'A write to the file clashed with an edit. Choose which to keep.',
    })
  if (status.state !== 'saved')
    obstacles.push({ kind: 'unsaved', message: status.message ?? 'The plan could not be saved.' })
  return obstacles
}

function requestObstacle(thread: Thread, why: string): Obstacle {
  const { target, author, id } = thread
  const subject =
    target.kind === 'plan'
      ? ''
      : ` on ${quoted(target.kind === 'step' ? target.step.title : target.anchor.quote)}`
  return {
    kind: 'request',
    thread: id,
    message: `${nameOf(author)}’s request${subject} (${describeRequest(thread)}) ${why}`,
  }
}

/** Applies the approver's own requests, unless the agent has seen them already. Any other request is in the way. */
function applyOwn(plan: OpenPlan, present: Reading, { pending, outcomes }: Agenda, approver: string) {
  const requests = pending.filter(proposesChange)
  const own = new Set(requests.filter(({ id, author }) => author.id === approver && !outcomes.has(id)))
  const application = tryRequests(present, [...own], (text) => parseAs(plan, text))
  const obstacles = requests.flatMap((thread) => {
    const problem = application.problems.get(thread.id)
    if (problem) return requestObstacle(thread, `cannot be applied, as ${problem}. Dismiss it first.`)
    if (own.has(thread)) return []
    const state = outcomes.has(thread.id) ? 'was left untouched by the agent' : 'is open'
    return requestObstacle(thread, `${state}. Apply or dismiss it first.`)
  })
  return { ...application, own, obstacles }
}

function blockersIn(plan: OpenPlan, { text, diagnostics }: CheckedText, reason?: string) {
  const cite = citer(text)
  const { waivers } = plan.maps
  const blockers = diagnostics.filter(({ severity, key }) => severity === 'blocker' && !waivers.has(key))
  return {
    waivers: diagnostics.flatMap(({ key }) => waivers.get(key) ?? []),
    override: reason && blockers.length ? { reason, blockers: blockers.map(cite) } : undefined,
    obstacles: blockers.map((blocker): Obstacle => ({
      kind: 'blocker',
      message: `Line ${cite(blocker).line}: ${blocker.message}`,
    })),
  }
}

/** An approval is whole only with `checked`, the findings in the text that it proposed a moment ago. */
export function propose(
  { verdict, note, editMode, scripted, override: reason }: VerdictInput,
  entry: VerdictInput['plans'][number],
  { host, person, id }: CommandContext,
  checked?: CheckedText,
): Proposal {
  const plan = host.plan(entry.plan)
  plan.file.sync()
  const present = readingOf(plan)
  const { review } = plan
  const written = admit(plan, entry.drafts, person)
  const all = new Map([...review.threads.map((thread) => [thread.id, thread] as const), ...written])
  const open = verdict === 'cancel' ? [] : [...all.values()].filter(({ state }) => state === 'open')
  const agenda = agendaOf(host.store, plan, present, open)
  const approval = verdict === 'approve' ? applyOwn(plan, present, agenda, person.id) : undefined
  const final = approval ?? present
  const { text } = final.plan
  const textHash = sha256(text)
  const blocking = checked && blockersIn(plan, checked, reason?.trim())

  const carried = agenda.pending.filter(
    (thread) => !approval || !proposesChange(thread) || approval.own.has(thread),
  )
  const [asShown, asLeft] = [itemsIn(present), itemsIn(final)]
  const items = carried.map((thread) => ({
    ...(proposesChange(thread) ? asShown : asLeft)(thread),
    since: agenda.outcomes.has(thread.id) ? agenda.last?.number : undefined,
    broken: (thread.request?.kind === 'keep' && agenda.outcomes.get(thread.id) === 'changed') || undefined,
  }))
  // An objection to the text on screen is not answered by the approver's own requests.
  const approvals = countApprovals(host.store, plan, textHash, !!approval?.batches.length)
  const stances = review.stances.filter((each) =>
    each.stance === 'approve'
      ? approvals.approving.includes(each)
      : [textHash, entry.seen].includes(each.textHash),
  )
  const remarks = (stance: Stance['stance']) =>
    stances
      .filter((each) => each.stance === stance)
      .map((each) => ({ author: nameOf(each.by), body: each.note }))
  const original = agentText(host.store, plan)
  const details: Feedback = {
    result: results[verdict],
    language: present.plan.language,
    by: nameOf(person),
    scripted,
    note,
    items,
    approvals: approval ? remarks('approve') : [],
    objections: remarks('object'),
    override: blocking?.override?.reason,
    diff: verdict === 'cancel' ? undefined : unifiedDiff(original, present.plan.text),
    steps: approval?.plan.steps.map(({ title }) => title),
  }

  const close = (threads: Iterable<Thread>, state: ThreadState) => {
    for (const thread of threads) written.set(thread.id, { ...thread, state })
  }
  close(agenda.done, 'resolved')
  close(approval?.own ?? [], 'applied')
  // A plan made from scratch owes nothing to requests on the old one.
  if (verdict === 'deny')
    close(
      carried.filter(({ request }) => request),
      'resolved',
    )

  const stale = sha256(present.plan.text) !== entry.seen || (checked && checked.text !== text)
  return {
    plan,
    text,
    batches: approval?.batches ?? [],
    threads: [...written.values()],
    round: {
      id,
      number: review.rounds.length + 1,
      verdict,
      by: person,
      at: Date.now(),
      textHash,
      scripted,
      note,
      editMode,
      override: blocking?.override,
      waivers: blocking?.waivers ?? [],
      stances,
      threads: carried.map((thread) => thread.id),
      edited: text !== original,
      feedback: feedbackText(details),
      details,
    },
    obstacles: [
      ...(stale && verdict !== 'cancel' ? [textChanged] : []),
      ...(approval ? fileObstacles(plan) : []),
      ...(approval?.obstacles ?? []),
      ...(approval ? approvals.obstacles : []),
      ...(blocking?.obstacles ?? []),
    ],
  }
}
