import { hasDisplay, launchApp } from '../host/launch-app'
import { locate } from '../project/root'

export async function run(path: string): Promise<number> {
  if (!hasDisplay()) {
    console.error('There is no display, so Planroom serves its window to your browser.')
    return (await import('./serve')).run(path, {})
  }
  const { root, file } = locate(path)
  await launchApp([file ?? root])
  return 0
}
