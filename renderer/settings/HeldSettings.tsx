import { listOf } from '#shared/checks/wording'
import { Banner } from '../ui/Banner'
import { useAnswer } from '../workspace/host/ask'
import { usePlan } from '../workspace/plan/shown'
import { useMay } from '../workspace/store'

/** Tells the owner that `.planroom.yml` has become laxer than this review allows. */
export function HeldSettings() {
  const plan = usePlan(({ id }) => id)
  // A change of the settings has every plan checked again, and a verdict may end the review.
  const cause = usePlan(({ entry }) => `${entry.checks} ${entry.rounds}`)
  const held = useAnswer('plan.heldSettings', useMay('owner') ? { plan } : undefined, cause).result ?? []
  if (held.length === 0) return null
  return (
    <Banner tone="warning">
      <b>.planroom.yml became laxer during this review.</b> Until you approve, reject or cancel,{' '}
      {listOf(
        held.map(({ name, counts, inFile }) => `“${name}” stays ${counts} (the file now gives ${inFile})`),
      )}
      .
    </Banner>
  )
}
