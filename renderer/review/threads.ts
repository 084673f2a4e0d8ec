import { lastFeedback } from '#shared/review/documents'
import type { Review, Thread, ThreadDraft, ThreadState } from '#shared/review/model'
import { ask } from '../app/ask'
import type { ItemAction } from '../app/item-actions'
import { useTab } from '../app/layout'
import { may, useApp } from '../app/store'
import { located, reveal, setShown, shown, shownStore } from '../plans/store'
import { changeRows } from './comparing'
import { setDraft } from './drafts'
import { flagOn, isToJudge } from './round-two'

/** Empties a draft whose words are being sent, and fills it again if they are refused. */
export async function sendDraft(field: string, sent: Promise<boolean>): Promise<void> {
  const store = shownStore()
  const text = store.getState().drafts[field] ?? ''
  setDraft(field, '')
  if (!(await sent)) setDraft(field, store.getState().drafts[field] ?? text, store)
}

export const addThreads = (drafts: ThreadDraft[]) => ask('thread.add', { plan: shown().id, drafts })

export const reply = ({ id }: Thread, body: string) =>
  ask('thread.reply', { plan: shown().id, thread: id, body })

export const setThreadState = ({ id }: Thread, state: Exclude<ThreadState, 'applied'>) =>
  ask('thread.set', { plan: shown().id, thread: id, state })

export const applyThread = ({ id }: Thread) => ask('thread.apply', { plan: shown().id, threads: [id] })

export const isMine = ({ author }: Pick<Thread, 'author'>) => author.id === useApp.getState().you?.id

/** No verdict has carried it yet. */
export const isUnsent = ({ round }: Thread, review: Review) => round > (lastFeedback(review)?.number ?? 0)

/** Its step is still in the text, but the plan is now counted in another way. */
export const isAtOtherLevel = ({ id, target }: Thread, { places } = shown()) =>
  target.kind === 'step' && !!located(places.get(id)) && !located(places.get(id))?.step

export const write = (thread: Thread, field: string) => setShown({ writing: { thread: thread.id, field } })

export function selectThread(id: string, focus = false): void {
  setShown({ activeThread: id })
  reveal(located(shown().places.get(id))?.range, focus)
}

export function selectedThread(): Thread | undefined {
  const { threads, activeThread, activeChange } = shown()
  const inChanges = () => changeRows(shown()).find(({ key }) => key === activeChange)?.threads[0]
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
  flagOn(thread, plan) !== 'met'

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
