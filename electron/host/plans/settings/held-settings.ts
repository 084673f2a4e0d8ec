import { rules } from '#shared/checks/rules'
import { stricterOf } from '#shared/checks/severity'
import type { HeldSetting } from '#shared/protocol/plans'
import type { ProjectSettings } from '../../../project/model'

function valuesOf({ approvals, protocolForProse, severities, atLeast }: ProjectSettings) {
  const changeable = rules.filter(({ id }) => id !== 'too-large')
  return new Map([
    ['approvals', String(approvals)],
    ['protocolForProse', String(protocolForProse)],
    ...changeable.map(
      ({ id, severity }) => [id, severities[id] ?? stricterOf(severity, atLeast?.[id] ?? 'info')] as const,
    ),
  ])
}

/** Where the settings that count in a review differ from those that the file has now. */
export function heldSettings(counting: ProjectSettings, present: ProjectSettings): HeldSetting[] {
  const inFile = valuesOf(present)
  return [...valuesOf(counting)]
    .map(([name, counts]) => ({ name, counts, inFile: inFile.get(name) ?? counts }))
    .filter((setting) => setting.counts !== setting.inFile)
}
