import { useShallow } from 'zustand/shallow'
import type { PlanEntry } from '#shared/protocol/plans'
import { useApp } from '../store'
import { usePlan } from './shown'

/** The open plan with the others of its GSD phase that are at the same stage. */
export function usePhase(): PlanEntry[] {
  const { phase, stage } = usePlan(({ entry }) => entry)
  return useApp(
    useShallow(
      ({ project }) =>
        project?.plans.filter((entry) => phase && entry.phase === phase && entry.stage === stage) ?? [],
    ),
  )
}

export function PhaseTick({ checked, onChange }: { checked: boolean; onChange(checked: boolean): void }) {
  const plans = usePhase()
  return (
    plans.length > 1 && (
      <label className="tick">
        <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
        The whole phase <span className="muted one-line">{plans.map(({ label }) => label).join(', ')}</span>
      </label>
    )
  )
}
