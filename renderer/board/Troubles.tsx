import { useEffect, useState } from 'react'
import type { PhaseOverview } from '#shared/checks/model'
import { counted } from '#shared/checks/wording'
import type { PlanEntry } from '#shared/protocol/plans'
import { Banner } from '../ui/Banner'
import { Button } from '../ui/Button'
import { complain } from '../ui/toasts'
import { showPlan } from '../workspace/navigation'
import { fixClash, type Fixed } from './fix-clash'

const listed = (names: string[]) => new Intl.ListFormat('en-GB').format(names)

/** More would push the graph off the screen. */
const mostClashes = 3

/** One clash for each set of plans, however many files they share. Those of executed plans are past mending. */
function liveClashes(overview: PhaseOverview, entries: Map<string, PlanEntry>) {
  const byId = new Map(overview.plans.map(({ id, path }) => [id, entries.get(path)]))
  const groups = new Map<string, { ids: string[]; plans: PlanEntry[]; files: string[] }>()
  for (const { file, plans: ids } of overview.clashes) {
    const plans = ids.flatMap((id) => byId.get(id) ?? []).filter(({ stage }) => stage === 'live')
    const group = groups.get(ids.join()) ?? { ids, plans, files: [] }
    groups.set(ids.join(), group)
    group.files.push(file)
  }
  return [...groups.values()].filter(({ plans }) => plans.length > 0)
}

/** What stops the phase from running as it is written: cycles, and clashes with their fix. */
export function Troubles({
  overview,
  entries,
}: {
  overview: PhaseOverview
  entries: Map<string, PlanEntry>
}) {
  const [fixed, setFixed] = useState<Fixed>()
  // The buttons are disabled until the board shows what the last fix did.
  const [busyWith, setBusyWith] = useState<PhaseOverview>()
  useEffect(() => fixed?.release, [fixed])
  const clashes = liveClashes(overview, entries)
  const cycle = overview.plans.filter(({ onCycle }) => onCycle).map(({ id }) => id)

  async function fix(plans: PlanEntry[], files: string[]) {
    setBusyWith(overview)
    try {
      setFixed(await fixClash(plans, files))
    } catch (error) {
      complain(error)
      setBusyWith(undefined)
    }
  }
  function undo() {
    fixed?.undo()
    setFixed(undefined)
    setBusyWith(undefined)
  }

  return (
    <div className="troubles">
      {fixed && (
        <Banner
          tone="good"
          onDismiss={() => setFixed(undefined)}
          ways={
            <>
              <Button look="link" onClick={() => void showPlan(fixed.entry.id)}>
                Show the plan
              </Button>
              <Button look="link" autoFocus onClick={undo}>
                Undo
              </Button>
            </>
          }
        >
          <b>Changed {fixed.entry.label}.</b> {fixed.title}.
        </Banner>
      )}
      {cycle.length > 0 && (
        <Banner tone="blocker">
          <b>Cycle.</b> {listed(cycle)} can never start, because depends_on leads round in a circle. Remove
          one of the red arrows.
        </Banner>
      )}
      {clashes.slice(0, mostClashes).map(({ ids, plans, files }) => (
        <Banner
          key={ids.join()}
          tone="blocker"
          ways={
            <Button disabled={busyWith === overview} onClick={() => void fix(plans, files)}>
              Run one after the other
            </Button>
          }
        >
          <b>File clash.</b> {listed(ids)} write <code>{files[0]}</code>
          {files.length > 1 && ` and ${counted(files.length - 1, 'other file')}`} in the same wave.
        </Banner>
      ))}
      {clashes.length > mostClashes && (
        <p className="muted">
          The cards mark {clashes.length - mostClashes} more, which show here as these are fixed.
        </p>
      )}
    </div>
  )
}
