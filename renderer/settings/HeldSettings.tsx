import { listOf } from '#shared/checks/wording'
import { useAnswer } from '../app/ask'
import { useMay } from '../app/store'
import { usePlan } from '../plans/store'
import { Banner } from '../ui/Banner'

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
