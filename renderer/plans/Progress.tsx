import { counted } from '#shared/checks/wording'
import { may, useApp } from '../workspace/store'

/** How far the host is with its first check of the project's plans. */
export function Progress() {
  const plans = useApp((state) => (may('owner', state) ? state.project?.plans : undefined)) ?? []
  const left = plans.filter(({ checks, stage }) => !checks && stage !== 'deleted').length
  return (
    left > 0 && (
      <label className="progress">
        <progress max={plans.length} value={plans.length - left} />
        Checking {counted(left, 'plan')}…
      </label>
    )
  )
}
