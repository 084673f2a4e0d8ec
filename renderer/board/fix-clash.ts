import type { TextChange } from '#shared/plan/text'
import type { Checked, PlanEntry } from '#shared/protocol/plans'
import { messageOf } from '#shared/protocol/refusal'
import { changeText } from '#shared/review/documents'
import type { Finding } from '#shared/review/model'
import { resolveFix } from '../editor/findings/fix'
import { historyOf, travelIn } from '../editor/histories'
import { connection } from '../workspace/host/connection'
import type { PlanState, PlanStore } from '../workspace/plan-state'
import { heard } from '../workspace/plan/heard'
import { openSession } from '../workspace/plan/session'

export interface Fixed {
  entry: PlanEntry
  title: string
  undo(): void
  /** Closes the plan's session, after which `undo` no longer works. */
  release(): void
}

const checkedOf = (store: PlanStore) =>
  new Promise<Checked>((resolve) => {
    const look = ({ checked } = store.getState()) => checked && (stop(), resolve(checked))
    const stop = store.subscribe(look)
    look()
  })

/** The clash's own fix orders the plans. Where `depends_on` does that already, it is the wave that is wrong. */
const remedyAmong = (findings: Finding[], files: string[]) =>
  findings.find(
    ({ rule, fix, anchor }) =>
      fix && rule === 'wave-file-clash' && files.some((file) => anchor.quote.includes(file)),
  ) ?? findings.find(({ rule, fix }) => fix && rule === 'wave-order')

/** Why the plan's text is not in its file, once the host has tried to save it. */
async function whyUnsaved({ id, rooms }: PlanState): Promise<string | undefined> {
  if (connection.state.kind !== 'online' || !(await heard(rooms))) return 'The host is away.'
  const { state } = await connection.send('plan.save', { plan: id })
  if (state === 'saved') return undefined
  return state === 'read-only' ? 'Its file is read-only.' : 'Its file could not be saved.'
}

/** Makes an edit of a plan that is not on the screen, and returns what undoes it. Throws unless the file has it. */
async function changeFile(store: PlanStore, changes: TextChange[]): Promise<() => void> {
  const plan = store.getState()
  const { doc } = plan.rooms.text
  const undo = () => changeText(doc, travelIn(plan.id, 'undo', plan.parse().text) ?? [], changeFile)
  historyOf(plan.id).record(plan.parse().text, changes)
  changeText(doc, changes, changeFile)
  const cause = await whyUnsaved(plan).catch(messageOf)
  if (cause === undefined) return undo
  undo()
  throw new Error(`${plan.entry.label} was not changed. ${cause}`)
}

/** Makes the rules' quick fix for a clash, in the last of its plans that has one. */
export async function fixClash(plans: PlanEntry[], files: string[]): Promise<Fixed> {
  for (const entry of plans.toReversed()) {
    const { store, release } = await openSession(entry.id)
    const finding = remedyAmong((await checkedOf(store)).findings, files)
    const { text } = store.getState().parse()
    const { doc } = store.getState().rooms.text
    const changes = finding && resolveFix(doc, finding, ({ from, to }) => text.slice(from, to))
    if (finding?.fix && changes) {
      const undo = await changeFile(store, changes).catch((error: unknown) => {
        release()
        throw error
      })
      return { entry, title: finding.fix.title, undo, release }
    }
    release()
  }
  throw new Error('This clash has no quick fix. Open one of its plans, and change its wave or depends_on.')
}
