import { flushSync } from 'react-dom'
import { create } from 'zustand'
import { persist } from 'zustand/middleware'

export const tabs = ['steps', 'threads', 'checks', 'changes'] as const
export type Tab = (typeof tabs)[number]

const panes = ['plans', 'editor', 'commands', 'panel'] as const
type Pane = (typeof panes)[number]

interface Layout {
  plansWidth: number
  panelWidth: number
  /** Whether the step list makes requests, or changes the text. */
  stepMode: 'suggest' | 'edit'
  plain: boolean
  overview: boolean
  /** The plan last viewed in each project, by root. */
  viewed: Record<string, string>
}

/** How the user has arranged the window. It outlives a restart. */
export const useLayout = create<Layout>()(
  persist(
    (): Layout => ({
      plansWidth: 256,
      panelWidth: 420,
      stepMode: 'suggest',
      plain: false,
      overview: false,
      viewed: {},
    }),
    { name: 'layout' },
  ),
)

export const useTab = create<Tab>(() => 'steps')

const paneElement = (pane: Pane) => document.querySelector(`[data-pane=${pane}]`)

/** Gives the keyboard to the first of a pane's ways in. Says whether it has one. */
export function focusPane(pane: Pane): boolean {
  const entry = ['[data-entry]', '.cm-content', 'textarea', '[role=tabpanel]']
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

/** The keyboard stays where it is, or stays in the panel if it was there. */
export function showTab(tab: Tab): void {
  const panel = document.getElementById('tab-panel')
  if (tab !== useTab.getState() && panel?.contains(document.activeElement)) panel.focus()
  useTab.setState(tab, true)
}

export function focusTab(tab: Tab): void {
  flushSync(() => showTab(tab))
  focusPane('panel')
}
