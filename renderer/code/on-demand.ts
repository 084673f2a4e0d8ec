import { Compartment, type Extension } from '@codemirror/state'
import { ViewPlugin } from '@codemirror/view'
import { loadable, onDemand } from '../ui/on-demand'
import type { PlanStore } from '../workspace/plan-state'

const pane = () => import('./CodePane')

export const CodePane = onDemand(() => pane().then((module) => module.CodePane))
export const links = loadable(() => import('./links/links'))
export const definitions = loadable(() => import('./definition'))
export const quoting = loadable(() => import('./quote'))

/** Nothing of the links is loaded until a check has found references, which is after the plan is first drawn. */
export function linksOnDemand(plan: PlanStore): Extension {
  const slot = new Compartment()
  const loader = ViewPlugin.define((view) => {
    const stop = plan.subscribe(loadIfNeeded)
    function loadIfNeeded() {
      if (!plan.getState().checked?.code?.references.length) return
      stop()
      links()
        .then(({ referenceLinks }) => view.dispatch({ effects: slot.reconfigure(referenceLinks(plan)) }))
        .then(pane)
        .catch(console.error)
    }
    loadIfNeeded()
    return { destroy: stop }
  })
  return slot.of(loader)
}
