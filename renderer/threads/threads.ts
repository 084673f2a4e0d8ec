import type { CommandInput } from '#shared/protocol/messages'
import { lastFeedback } from '#shared/review/documents'
import type { Review, Thread, ThreadDraft } from '#shared/review/model'
import { selectedChange } from '../rounds/comparing'
import { flagOn, isToJudge } from '../rounds/round-two'
import { ask } from '../workspace/host/ask'
import { useTab } from '../workspace/layout'
import { tellIfChanged } from '../workspace/mode'
import { located, reveal, setShown, shown } from '../workspace/plan/shown'
import type { ItemAction } from '../workspace/registry/item-actions'
import { may, useApp } from '../workspace/store'
import { writingState } from './state'

export const addThreads = (drafts: ThreadDraft[]) => ask('thread.add', { plan: shown().id, drafts })

export const reply = ({ id }: Thread, body: string) =>
  ask('thread.reply', { plan: shown().id, thread: id, body })

export const setThreadState = ({ id }: Thread, state: CommandInput<'thread.set'>['state']) =>
  ask('thread.set', { plan: shown().id, thread: id, state })

export const applyThread = ({ id }: Thread) =>
  tellIfChanged(ask('thread.apply', { plan: shown().id, threads: [id] }), 'Applied.')

export const isMine = ({ author }: Pick<Thread, 'author'>) => author.id === useApp.getState().you?.id

/** Whether the thread is newer than the last verdict, so that the agent has not seen it. */
export const isUnsent = ({ round }: Thread, review: Review) => round > (lastFeedback(review)?.number ?? 0)

/** Whether the thread's step is still in the text, but no longer counts as a step at the chosen level. */
export const isAtOtherLevel = ({ id, target }: Thread, { places } = shown()) =>
  target.kind === 'step' && !!located(places.get(id)) && !located(places.get(id))?.step

export const write = (thread: Thread, field: string) =>
  writingState.set({ writing: { thread: thread.id, field } })

export function selectThread(id: string, focus = false): void {
  setShown({ activeThread: id })
  reveal(located(shown().places.get(id))?.range, focus)
}

export function selectedThread(): Thread | undefined {
  const { threads, activeThread } = shown()
  const inChanges = () => selectedChange()?.threads[0]
  const selected = useTab.getState() === 'changes' ? inChanges() : activeThread
  return threads.find(({ id }) => id === selected)
}

const maySettle = (thread: Thread) => may('edit') || (may('comment') && isMine(thread))
const isOpen = ({ state }: Thread) => state === 'open'

export const canApply = (thread: Thread, plan = shown()) =>
  may('edit') &&
  isOpen(thread) &&
  !!thread.request &&
  thread.request.kind !== 'keep' &&
  plan.places.get(thread.id) !== 'detached' &&
  !isAtOtherLevel(thread, plan) &&
  flagOn(thread) !== 'met'

export const threadActions: ItemAction<Thread>[] = [
  {
    id: 'thread.accept',
    title: 'Accept what the agent did instead',
    label: 'Accept',
    key: 'Y',
    when: (thread) => maySettle(thread) && isToJudge(thread),
    run: (thread) => setThreadState(thread, 'resolved'),
  },
  {
    id: 'thread.again',
    title: 'Ask again',
    label: 'Ask again',
    key: 'N',
    when: (thread) => maySettle(thread) && isToJudge(thread),
    run: (thread) => setThreadState(thread, 'open'),
  },
  {
    id: 'thread.reply',
    title: 'Reply',
    label: 'Reply',
    key: 'R',
    when: () => may('comment'),
    run: (thread) => write(thread, `reply/${thread.id}`),
  },
  {
    id: 'thread.edit',
    title: 'Edit your comment',
    label: 'Edit',
    key: 'E',
    when: (thread) => may('comment') && isMine(thread) && isOpen(thread),
    run: (thread) => write(thread, `edit/${thread.id}`),
  },
  {
    id: 'thread.apply',
    title: 'Apply the request',
    label: 'Apply',
    key: 'A',
    when: canApply,
    run: applyThread,
  },
  {
    id: 'thread.dismiss',
    title: 'Dismiss the request',
    label: 'Dismiss',
    key: 'D',
    when: (thread) => maySettle(thread) && isOpen(thread) && !!thread.request,
    run: (thread) => setThreadState(thread, 'dismissed'),
  },
  {
    id: 'thread.resolve',
    title: 'Resolve',
    label: 'Resolve',
    key: 'X',
    when: (thread) => maySettle(thread) && isOpen(thread) && !isToJudge(thread),
    run: (thread) => setThreadState(thread, 'resolved'),
  },
  {
    id: 'thread.reopen',
    title: 'Reopen',
    label: 'Reopen',
    key: 'O',
    when: (thread) => maySettle(thread) && !isOpen(thread) && thread.state !== 'applied',
    run: (thread) => setThreadState(thread, 'open'),
  },
]
