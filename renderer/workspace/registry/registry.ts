import type { Action, Feature, Panel, SlotItem } from './feature'

// The shell fills these lists once, before anything is drawn.
export const features: Feature[] = []
export const panels: Panel[] = []
export const slotItems: SlotItem[] = []
/** In the order of the features. The keys, the palette, the menus and the sheet of keys all come from here. */
export const actions: Action[] = []

const byOrder = (a: { order: number }, b: { order: number }) => a.order - b.order

export function register(all: Feature[]): void {
  features.push(...all)
  panels.push(...all.flatMap((feature) => feature.panels ?? []).sort(byOrder))
  slotItems.push(...all.flatMap((feature) => feature.items ?? []).sort(byOrder))
  // Actions are read last, since those that switch tabs are made from the panels.
  const declared = all.flatMap((feature) => feature.actions ?? [])
  actions.push(...declared.filter(({ scope }) => !scope), ...declared.filter(({ scope }) => scope))
}

export const isAvailable = (action: Action) => action.when?.() ?? true

export function actionById(id: string): Action {
  const action = actions.find((each) => each.id === id)
  if (!action) throw new Error(`There is no action "${id}".`)
  return action
}
