import type { CheckSettings } from '#shared/checks/model'
import { stricterOf } from '#shared/checks/severity'
import type { ProjectSettings } from '../../../project/model'
import type { Store } from '../../store/database'
import { records } from '../../store/records'

/**
 * The settings that each review under way began with, by plan. An agent can write `.planroom.yml` too, so these count
 * wherever the file has become laxer.
 */
export const pinnedSettings = (store: Store) => records(store, 'settings')

const severityIn = ({ severities, atLeast }: CheckSettings, rule: string) =>
  severities[rule] ?? atLeast?.[rule]

/** Of each setting that guards an approval, the stricter value. */
export function stricterSettings(pinned: ProjectSettings | undefined, present: ProjectSettings) {
  if (!pinned) return present
  const settings: ProjectSettings = {
    ...present,
    approvals: Math.max(pinned.approvals, present.approvals),
    protocolForProse: pinned.protocolForProse || present.protocolForProse,
    severities: {},
  }
  for (const rule of Object.keys({ ...pinned.severities, ...pinned.atLeast, ...present.severities })) {
    const severity = stricterOf(severityIn(pinned, rule) ?? 'off', severityIn(present, rule) ?? 'off')
    if (rule in pinned.severities && rule in present.severities) settings.severities[rule] = severity
    // The other side leaves the rule at its default, which only the rule knows.
    else if (severity !== 'off') settings.atLeast = { ...settings.atLeast, [rule]: severity }
  }
  return settings
}
