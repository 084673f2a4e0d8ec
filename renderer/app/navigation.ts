import { flushSync } from 'react-dom'
import type { Wait } from '#shared/protocol/agents'
import type { Events } from '#shared/protocol/messages'
import type { PlanEntry, ProjectView } from '#shared/protocol/plans'
import { messageOf } from '#shared/protocol/refusal'
import { openSession, type Session } from '../plans/session'
import { complain } from '../ui/toasts'
import { connection } from './connection'
import { useLayout, useTab } from './layout'
import { markPainted } from './marks'
import { link, native } from './route'
import { may, useApp, waitFor } from './store'

/** A plan that opens sooner than this takes the old one's place without a gap. */
const slowOpenMs = 250

let session: Session | undefined
/** Only the latest wish to see something may come true. */
let wishes = 0

function show(next?: Session, failure?: { title: string; message: string }) {
  const before = session
  session = next
  if (next?.store !== before?.store) {
    useTab.setState('steps', true)
    useApp.setState({ dialog: undefined })
  }
  useApp.setState({
    open: next?.store,
    selected: next?.store.getState().id ?? useApp.getState().selected,
    board: undefined,
    loading: false,
    failure,
  })
  before?.release()
}

export async function showPlan(id: string): Promise<void> {
  const wish = ++wishes
  useApp.setState({ selected: id })
  // The list marks the new plan at once, so the old one must not stay to take comments that are meant for it.
  const leaving = setTimeout(() => {
    if (wish !== wishes) return
    show()
    useApp.setState({ loading: true })
  }, slowOpenMs)
  try {
    const next = await openSession(id).finally(() => clearTimeout(leaving))
    if (wish !== wishes) return next.release()
    show(next)
    markPainted('plan')
    const root = useApp.getState().project?.root ?? ''
    useLayout.setState(({ viewed }) => ({ viewed: { ...viewed, [root]: id } }))
  } catch (error) {
    if (wish === wishes) show(undefined, { title: 'This plan cannot be opened', message: messageOf(error) })
  }
}

export function showBoard(phase: string): void {
  wishes++
  show()
  useApp.setState({ board: phase, selected: phase })
}

function fittingPlan({ root, plans }: ProjectView): PlanEntry | undefined {
  const viewed = useLayout.getState().viewed[root]
  return (
    plans.find(({ id }) => waitFor(id)?.state === 'waiting') ??
    plans.find(({ id }) => id === viewed) ??
    plans.find(({ stage }) => stage === 'live') ??
    plans[0]
  )
}

export async function showProject(project: ProjectView, plan = fittingPlan(project)?.id): Promise<void> {
  useApp.setState(({ board }) => (board ? { project, board: undefined, loading: true } : { project }))
  markPainted('plans')
  if (may('owner')) {
    // A reload, or a crash of the page, comes back to this project.
    link.set('path', project.root)
    history.replaceState(null, '', `#${link}`)
  }
  if (plan) await showPlan(plan)
  else show()
}

/** Opens the project that holds a folder or file. `plan` is the id of a plan of it to show. */
export async function openPath(path: string, plan?: string): Promise<void> {
  const wish = ++wishes
  try {
    const opened = await connection.send('project.open', { path })
    // The host follows whichever project was asked for last, whatever has been clicked since.
    if (wish === wishes || opened.project.root !== useApp.getState().project?.root)
      await showProject(opened.project, plan ?? opened.plan)
  } catch (error) {
    if (session || useApp.getState().board) complain(error)
    else show(undefined, { title: 'That cannot be opened', message: messageOf(error) })
  }
}

export async function chooseAndOpen(kind: 'folder' | 'file'): Promise<void> {
  const path = await native?.choosePath(kind)
  if (path) await openPath(path)
}

export const showWait = ({ root, plan }: Wait) =>
  root === useApp.getState().project?.root ? showPlan(plan) : openPath(root, plan)

export function updatePlans({ root, changed, order, problems }: Events['plans']): void {
  const { project, selected, board, loading, failure } = useApp.getState()
  if (project?.root !== root) return
  const entries = new Map([...project.plans, ...changed].map((entry) => [entry.id, entry]))
  const plans = order ? order.flatMap((id) => entries.get(id) ?? []) : [...entries.values()]
  useApp.setState({ project: { ...project, plans, problems } })
  if (session || board || loading) return
  // A plan that could not be read may have been mended, and an empty project may have its first plan.
  const next = failure ? changed.find(({ id }) => id === selected) : plans[0]
  if (next) void showPlan(next.id)
}

/** Drops all that the window remembers of the plan on the screen, and gets it from the host again. */
export async function reopenAfresh(): Promise<void> {
  const old = session
  if (!old) return
  flushSync(() => {
    show()
    useApp.setState({ loading: true })
  })
  old.abandon()
  await showPlan(old.store.getState().id)
}

// Opening the plan again would put its text straight back into the store. Once released, its session closes itself.
connection.on('forgotten', ({ plan }) => {
  if (session?.store.getState().id !== plan) return
  const message = may('owner') ? 'Opening the plan again begins a new review.' : 'Its owner erased it.'
  flushSync(() => show(undefined, { title: 'The review was erased', message }))
})

/** The host has a new store, in which the open plan has another id. The text on the screen is offered again. */
export async function reopenByPath(): Promise<void> {
  const orphan = session
  if (!orphan) return
  const before = orphan.store.getState()
  // A plan that is only parked or deleted has left the list too, and its text must not be offered to another.
  if (await connection.send('plan.open', { plan: before.id }).catch(() => undefined)) return
  const { project, plan } = await connection.send('project.open', { path: before.entry.path })
  if (!plan || plan === before.id) return
  const next = await openSession(plan)
  const { text } = before.parse()
  next.store.setState({
    drafts: before.drafts,
    rescued: text === next.store.getState().plan.text ? undefined : text,
  })
  useApp.setState({ project })
  flushSync(() => show(next))
  orphan.abandon()
}
