import { Menu } from '@base-ui/react/menu'
import { Check } from 'lucide-react'
import { Key } from '../ui/Button'
import { useAnswer } from '../workspace/host/ask'
import { openPath } from '../workspace/navigation'
import type { Action } from '../workspace/registry/feature'
import { actionById, isAvailable } from '../workspace/registry/registry'
import { closeDialog, useApp } from '../workspace/store'

/** The menu closes first. Closing itself after the click, it would close the action's dialog too. */
function choose(action: Action) {
  closeDialog()
  void action.run()
}

export function ProjectMenu({ anchor }: { anchor: HTMLElement }) {
  const current = useApp((state) => state.project?.root)
  const { result: recent } = useAnswer('project.recent', {})
  const offered = ['open.new', 'open.folder', 'open.file', 'join', 'notifications', 'settings']
    .map(actionById)
    .filter(isAvailable)
  return (
    recent && (
      <Menu.Root open onOpenChange={closeDialog}>
        <Menu.Portal>
          <Menu.Positioner anchor={anchor} align="start" sideOffset={4}>
            <Menu.Popup className="menu" aria-label="Projects" finalFocus={() => anchor}>
              {recent.map(({ root, name }) => (
                <Menu.Item key={root} label={name} onClick={() => void openPath(root)}>
                  <span className="one-line">
                    {name}
                    <small className="one-line muted">{root}</small>
                  </span>
                  {root === current && <Check size={14} aria-label="Open now" />}
                </Menu.Item>
              ))}
              {recent.length > 0 && offered.length > 0 && <Menu.Separator />}
              {offered.map((action) => (
                <Menu.Item key={action.id} closeOnClick={false} onClick={() => choose(action)}>
                  {action.title}
                  {action.key && <Key name={action.key} />}
                </Menu.Item>
              ))}
            </Menu.Popup>
          </Menu.Positioner>
        </Menu.Portal>
      </Menu.Root>
    )
  )
}
