import { createStore, useStore, type StoreApi } from 'zustand'
import type { PlanStore } from '../plan-state'
import { shownStore, usePlanStore } from './shown'

/** Declares the state that a feature keeps for each open plan. It lasts as long as the plan's own store. */
export function planSlice<State extends object>(initial: State) {
  const slices = new WeakMap<PlanStore, StoreApi<State>>()
  function of(plan: PlanStore) {
    const slice = slices.get(plan) ?? createStore(() => initial)
    slices.set(plan, slice)
    return slice
  }
  return {
    /** The slice of any open plan. The other functions use the plan on the screen. */
    of,
    get: () => of(shownStore()).getState(),
    set: (change: Partial<State>) => of(shownStore()).setState(change),
    useValue: <Value>(select: (state: State) => Value) => useStore(of(usePlanStore()), select),
  }
}
