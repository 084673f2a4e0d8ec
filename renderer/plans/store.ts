import { createContext, use, type RefObject } from 'react'
import { useStore, type StoreApi } from 'zustand'
import type { Pending } from '#shared/client/pending'
import type { Rooms } from '#shared/client/rooms'
import type { Plan } from '#shared/plan/model'
import type { Range } from '#shared/plan/text'
import type { Checked, FileStatus, PlanEntry } from '#shared/protocol/plans'
import type { Finding, Review, Stance, Thread } from '#shared/review/model'
import type { Place } from '#shared/review/anchors/targets'
import { useApp } from '../app/store'
import type { EditorHandle } from '../editor/contract'
import type { Comparison, Span } from '../review/compare-texts'

export type Whereabouts = Place | 'plan' | 'detached'

/** One open plan. What is marked as derived is the session's to set. */
export interface PlanState {
  id: string
  entry: PlanEntry
  rooms: Rooms
  editor: RefObject<EditorHandle | null>
  /** The host's word on the file, which covers only the typing that it has. */
  status: FileStatus
  /** Derived: the host has acknowledged all that was typed here. */
  acknowledged: boolean
  /** Derived: the latest parse, which lags a little behind typing. */
  plan: Plan
  /** Brings `plan` up to date, for work that needs exact ranges. */
  parse(): Plan
  review: Review
  /** Derived: this person's commands whose effect is not yet in `review`. */
  pending: Pending[]
  /** Derived: the review's stances and threads as they are with `pending`, and where each thread is now, by id. */
  stances: Stance[]
  threads: Thread[]
  places: Map<string, Whereabouts>
  /** Absent until the first check is done. */
  checked?: Checked
  /** Derived: those not waived, the gravest first. */
  findings: Finding[]
  /** Derived: the text against the last round's. */
  sinceRound?: Comparison
  /** Two texts that the user chose to compare instead, and, derived, their comparison. */
  span?: Span
  chosen?: Comparison & { span: Span }
  /** Derived: why the latest comparison could not be made. */
  comparingFailed?: string
  /** Unsent words, by field. */
  drafts: Record<string, string>
  /** The field of the draft that the composer shows. */
  composing?: string
  /** The reply or edit that is being written in a thread. */
  writing?: { thread: string; field: string }
  /** What the command line would ask for. */
  previews: { after: number; text: string }[]
  /** Derived: the cursor's offset in `plan`. */
  cursor: number
  /** With `selecting`, the step that holds the cursor becomes the selected one. */
  moveCursor(offset: number, selecting: boolean): void
  activeStep?: number
  activeThread?: string
  activeFinding?: string
  activeChange?: string
  /** What was on the screen when the host came back without this plan's history. */
  rescued?: string
}

export type PlanStore = StoreApi<PlanState>

export const PlanContext = createContext<PlanStore | undefined>(undefined)

function required(store: PlanStore | undefined) {
  if (!store) throw new Error('No plan is open.')
  return store
}

/** For components that are mounted only while a plan is open. */
export const usePlan = <Value>(select: (plan: PlanState) => Value) =>
  useStore(required(use(PlanContext)), select)

/** Keep hold of this across an `await`: the user may have moved to another plan by then. */
export const shownStore = () => required(useApp.getState().open)

/** The plan on the screen, for handlers and actions. */
export const shown = () => shownStore().getState()

export const setShown = (change: Partial<PlanState>) => shownStore().setState(change)

/** Scrolls the editor to a range. With `focus`, the cursor goes there too. */
export function reveal(range: Range | undefined, focus = false): void {
  if (range) shown().editor.current?.reveal(focus ? { from: range.from, to: range.from } : range, { focus })
}

export const located = (place?: Whereabouts) => (typeof place === 'object' ? place : undefined)
