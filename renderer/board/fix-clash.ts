import type { Checked, PlanEntry } from '#shared/protocol/plans'
import { changeText } from '#shared/review/documents'
import type { Finding } from '#shared/review/model'
import { resolveFix } from '../editor/findings/fix'
import { historyOf, travelIn } from '../editor/histories'
import { openSession } from '../plans/session'
import type { PlanStore } from '../plans/store'

export interface Fixed {
  entry: PlanEntry
  title: string
  undo(): void
  /** Lets go of the plan, and with it of the way back. */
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

/** Makes the rules' quick fix for a clash, in the last of its plans that has one. */
export async function fixClash(plans: PlanEntry[], files: string[]): Promise<Fixed> {
  for (const entry of plans.toReversed()) {
    const session = await openSession(entry.id)
    const finding = remedyAmong((await checkedOf(session.store)).findings, files)
    const { doc } = session.store.getState().rooms.text
    const { text } = session.store.getState().parse()
    const changes = finding && resolveFix(doc, finding, ({ from, to }) => text.slice(from, to))
    if (finding?.fix && changes) {
      historyOf(entry.id).record(text, changes)
      changeText(doc, changes, fixClash)
      const undo = () =>
        changeText(doc, travelIn(entry.id, 'undo', session.store.getState().parse().text) ?? [], fixClash)
      return { entry, title: finding.fix.title, undo, release: session.release }
    }
    session.release()
  }
  throw new Error('This clash has no quick fix. Open one of its plans, and change its wave or depends_on.')
}
