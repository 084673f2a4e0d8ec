import type { Native } from '#shared/protocol/native'
import { openPath } from '../workspace/navigation'
import { actionById, isAvailable } from '../workspace/registry/registry'
import { useApp } from '../workspace/store'
import { openOnDrop } from './drop'
import { handOver } from './hand-over'
import { keepMenu } from './menu'

function runFromMenu(id: string) {
  const action = actionById(id)
  if (!useApp.getState().dialog && isAvailable(action)) void action.run()
}

function travel(direction: 'undo' | 'redo') {
  const { dialog, open } = useApp.getState()
  if (document.activeElement?.matches('input, textarea')) document.execCommand(direction)
  else if (!dialog) open?.getState().editor.current?.[direction]()
}

/** Joins the page to the desktop around it. */
export async function joinDesktop(native: Native): Promise<void> {
  native.on('open', (path) => void openPath(path))
  native.on('action', runFromMenu)
  native.on('history', travel)
  native.on('closing', () => void handOver().then(native.handedOver))
  openOnDrop(native)
  keepMenu(native)

  const followTheme = ({ preferences } = useApp.getState()) =>
    preferences && void native.setTheme(preferences.theme)
  followTheme()
  useApp.subscribe((now, before) => now.preferences !== before.preferences && followTheme(now))
  await native.listen()
}
