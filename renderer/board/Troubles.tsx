import { useEffect, useState } from 'react'
import type { PhaseOverview } from '#shared/checks/model'
import type { PlanEntry } from '#shared/protocol/plans'
import { showPlan } from '../app/navigation'
import { Banner } from '../ui/Banner'
import { Button } from '../ui/Button'
import { complain } from '../ui/toasts'
import { counted } from '../ui/wording'
import { fixClash, type Fixed } from './fix-clash'

const listed = (names: string[]) => new Intl.ListFormat('en-GB').format(names)

/** One clash for each set of plans, however many files they share. */
function byPlans(clashes: PhaseOverview['clashes']) {
  const groups = new Map<string, { plans: string[]; files: string[] }>()
  for (const { file, plans } of clashes) {
    const group = groups.get(plans.join()) ?? { plans, files: [] }
    groups.set(plans.join(), group)
    group.files.push(file)
  }
  return [...groups]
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
  // The buttons rest until the board shows what the last fix did.
  const [busyWith, setBusyWith] = useState<PhaseOverview>()
  useEffect(() => fixed?.release, [fixed])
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
      {byPlans(overview.clashes).map(([key, { plans: ids, files }]) => {
        const plans = overview.plans.flatMap(({ id, path }) => (ids.includes(id) && entries.get(path)) || [])
        const past = plans.every(({ stage }) => stage !== 'live')
        const ways = !past && (
          <Button disabled={busyWith === overview} onClick={() => void fix(plans, files)}>
            Run one after the other
          </Button>
        )
        return (
          <Banner key={key} tone={past ? 'neutral' : 'blocker'} ways={ways}>
            <b>File clash.</b> {listed(ids)} {past ? 'wrote' : 'write'} <code>{files[0]}</code>
            {files.length > 1 && ` and ${counted(files.length - 1, 'other file')}`} in the same wave.
          </Banner>
        )
      })}
    </div>
  )
}
