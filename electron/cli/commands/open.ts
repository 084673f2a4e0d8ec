import { parseInvite } from '#shared/protocol/invite-link'
import { planPlaces } from '../../agents/plan-places'
import { backgroundFlag, hasDisplay, launchApp } from '../../client/launch-app'
import { locate } from '../../project/finding/root'

export async function run(path: string, { background }: { background?: boolean }): Promise<number> {
  if (parseInvite(path)) {
    if (!hasDisplay()) throw new Error('There is no display. Open that link in a browser.')
    await launchApp([path])
    return 0
  }
  const opened = background ? undefined : locate(path, planPlaces)
  if (!hasDisplay()) {
    console.error('There is no display, so Planroom serves its window to your browser.')
    return (await import('./serve')).run(path, {})
  }
  await launchApp([opened ? (opened.file ?? opened.root) : backgroundFlag])
  return 0
}
