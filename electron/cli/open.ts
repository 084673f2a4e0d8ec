import { parseInvite } from '#shared/protocol/invite-link'
import { hasDisplay, launchApp } from '../host/launch-app'
import { locate } from '../project/root'

export async function run(path: string): Promise<number> {
  if (parseInvite(path)) {
    if (!hasDisplay()) throw new Error('There is no display. Open that link in a browser.')
    await launchApp([path])
    return 0
  }
  if (!hasDisplay()) {
    console.error('There is no display, so Planroom serves its window to your browser.')
    return (await import('./serve')).run(path, {})
  }
  const { root, file } = locate(path)
  await launchApp([file ?? root])
  return 0
}
