import { createContext, use } from 'react'
import { useStore } from 'zustand'
import type { Range } from '#shared/plan/text'
import type { PlanState, PlanStore, Whereabouts } from '../plan-state'
import { useApp } from '../store'

export const PlanContext = createContext<PlanStore | undefined>(undefined)

/** The store of the plan that this component is drawn for. */
export const usePlanStore = () => required(use(PlanContext))

function required(store: PlanStore | undefined) {
  if (!store) throw new Error('No plan is open.')
  return store
}

/** For components that are mounted only while a plan is open. */
export const usePlan = <Value>(select: (plan: PlanState) => Value) => useStore(usePlanStore(), select)

/** Call this before an `await` and keep the result, since the user may be on another plan afterwards. */
export const shownStore = () => required(useApp.getState().open)

/** The plan on the screen, for handlers and actions. */
export const shown = () => shownStore().getState()

export const setShown = (change: Partial<PlanState>) => shownStore().setState(change)

/** Scrolls the editor to a range. With `focus`, the cursor goes there too. */
export function reveal(range: Range | undefined, focus = false): void {
  if (range) shown().editor.current?.reveal(focus ? { from: range.from, to: range.from } : range, { focus })
}

export const located = (place?: Whereabouts) => (typeof place === 'object' ? place : undefined)
