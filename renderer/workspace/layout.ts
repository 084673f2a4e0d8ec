import { flushSync } from 'react-dom'
import { create } from 'zustand'
import { persist } from 'zustand/middleware'

const panes = ['plans', 'editor', 'commands', 'code', 'panel'] as const
type Pane = (typeof panes)[number]

interface Layout {
  plansWidth: number
  codeWidth: number
  panelWidth: number
  /** Whether the overview above the steps is unfolded. */
  overview: boolean
  /** The plan last viewed in each project, by root. */
  viewed: Record<string, string>
}

/** How the user has arranged the window. It outlives a restart. */
export const useLayout = create<Layout>()(
  persist(
    (): Layout => ({
      plansWidth: 256,
      codeWidth: 500,
      panelWidth: 420,
      overview: false,
      viewed: {},
    }),
    { name: 'layout' },
  ),
)

/** The id of the panel that is showing. */
export const useTab = create<string>(() => 'steps')

const paneElement = (pane: Pane) => document.querySelector(`[data-pane=${pane}]`)

/** Focuses a pane's selected row, or else its editor, field or panel. Returns false if it has none of them. */
export function focusPane(pane: Pane): boolean {
  const entry = ['[data-entry]', '.cm-content', 'textarea', '[role=tabpanel]', '[data-keys]']
    .map((selector) => paneElement(pane)?.querySelector<HTMLElement>(selector))
    .find(Boolean)
  entry?.focus({ preventScroll: true })
  return !!entry
}

/** In a narrow window the plan list lies over the text for as long as it has the keyboard. */
export function closeDrawer(): void {
  const pane = paneElement('plans')
  if (pane?.matches(':focus-within') && getComputedStyle(pane).position === 'absolute') focusPane('panel')
}

export function nextPane(direction: 1 | -1): void {
  const order = direction === 1 ? panes : panes.toReversed()
  const at = order.findIndex((pane) => paneElement(pane)?.contains(document.activeElement))
  ;[...order.slice(at + 1), ...order].some(focusPane)
}

/** Switches the panel without taking the focus. If the focus was in the old panel, the new one gets it. */
export function showTab(tab: string): void {
  const panel = document.getElementById('tab-panel')
  if (tab !== useTab.getState() && panel?.contains(document.activeElement)) panel.focus()
  useTab.setState(tab, true)
}

export function focusTab(tab: string): void {
  flushSync(() => showTab(tab))
  focusPane('panel')
}
