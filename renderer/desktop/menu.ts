import type { MenuEntry, MenuState, Native } from '#shared/protocol/native'
import { keyForReaders } from '../ui/keys'
import { complain } from '../ui/toasts'
import { connection } from '../workspace/host/connection'
import { actions, isAvailable } from '../workspace/registry/registry'
import { useApp } from '../workspace/store'

/** Each menu's sections, as the first words of action ids. An action of any other family goes under Review. */
const places: [MenuEntry['menu'], ...string[]][] = [
  ['File', 'open', 'join'],
  ['File', 'plan', 'export'],
  ['File', 'settings', 'notifications'],
  ['Edit', 'search'],
  ['View', 'palette', 'board'],
  ['View', 'tab'],
  ['View', 'editor'],
  ['Go', 'plans', 'queue'],
  ['Go', 'changes'],
  ['Go', 'code'],
  ['Go', 'pane', 'commands'],
  ['Help', 'keys'],
]

/** The keys that belong to one list, and act on its selected row, have no place in a menu. */
function entries(): MenuEntry[] {
  const resting = !!useApp.getState().dialog
  return actions
    .filter(({ scope, outsideFields, id }) => !scope && !outsideFields && id !== 'stance')
    .map((action) => {
      const { id, title, key = '' } = action
      const section = places.findIndex(([, ...families]) => families.includes(id.split('.')[0] ?? ''))
      return {
        id,
        menu: places[section]?.[0] ?? 'Review',
        section,
        label: title,
        // On macOS a menu would take a plain character from whoever is typing it.
        accelerator: key.length > 1 ? keyForReaders(key).replace('Meta', 'Command') : undefined,
        enabled: !resting && isAvailable(action),
      }
    })
}

/** Menus are updated after this delay, so that the work does not slow the opening of a plan. */
const restMs = 200

/** Keeps the native menus in step with the registered actions. */
export function keepMenu(native: Native): void {
  let recent: MenuState['recent'] = []
  let root: string | undefined
  let sent = ''
  let timer: ReturnType<typeof setTimeout> | undefined
  async function update() {
    timer = undefined
    const { project, link } = useApp.getState()
    if (link.kind === 'online' && root !== (project?.root ?? '')) {
      root = project?.root ?? ''
      recent = await connection.send('project.recent', {})
    }
    const menu = { entries: entries(), recent }
    if (sent !== (sent = JSON.stringify(menu))) await native.setMenu(menu)
  }
  const soon = () => void (timer ??= setTimeout(() => void update().catch(complain), restMs))
  useApp.subscribe(soon)
  connection.on('checked', soon)
  addEventListener('focusin', soon)
  soon()
}
