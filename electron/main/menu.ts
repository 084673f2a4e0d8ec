import { BrowserWindow, Menu, type MenuItemConstructorOptions as Item } from 'electron'
import { menuNames, type MenuEntry, type MenuState } from '#shared/protocol/native'
import type { OwnerWindow } from './owner-window'
import type { StartRequest } from './start-request'

interface Owner {
  shown(): OwnerWindow | undefined
  /** Opens the window first, if it was closed. */
  show(request?: StartRequest): OwnerWindow
}

const isMac = process.platform === 'darwin'
const line: Item = { type: 'separator' }

/** A lone ampersand would mark a letter as the item's key. */
const literal = (label: string) => label.replaceAll('&', '&&')

const parted = (sections: Item[][]) =>
  sections.filter((items) => items.length > 0).flatMap((items, index) => (index ? [line, ...items] : items))

/** The page hears its own keys, so the menu only shows them. macOS cannot be told that, and passes on those left over. */
const actionItem = ({ id, label, accelerator, enabled }: MenuEntry, owner: Owner): Item => ({
  id,
  label: literal(label),
  accelerator,
  registerAccelerator: false,
  enabled,
  click(_item, window, { triggeredByAccelerator }) {
    if (!triggeredByAccelerator || !window) owner.show().tell('action', id)
  },
})

/** The stock roles would go past the editor, which keeps a history of this person's changes alone. */
const historyItem = (direction: 'undo' | 'redo', label: string, accelerator: string, owner: Owner): Item => ({
  id: direction,
  label,
  accelerator,
  registerAccelerator: false,
  click() {
    const focused = BrowserWindow.getFocusedWindow()
    if (focused && focused !== owner.shown()?.window) focused.webContents[direction]()
    else owner.shown()?.tell('history', direction)
  },
})

/** The window's table of actions, among the items that every program has. */
export function applicationMenu({ entries, recent }: MenuState, owner: Owner): Menu {
  const recentItems = recent.map(({ root, name }): Item => ({
    label: literal(`${name} – ${root}`),
    click: () => void owner.show({ target: root }),
  }))
  const sectionsOf = (menu: MenuEntry['menu']) => {
    const own = entries.filter((entry) => entry.menu === menu)
    return [...new Set(own.map(({ section }) => section))]
      .sort((a, b) => a - b)
      .map((number) =>
        own.filter(({ section }) => section === number).map((entry) => actionItem(entry, owner)),
      )
  }
  const [opening = [], ...otherFileItems] = sectionsOf('File')
  const menus: Record<MenuEntry['menu'], Item[][]> = {
    File: [
      [...opening, { id: 'recent', label: 'Open recent', enabled: recent.length > 0, submenu: recentItems }],
      ...otherFileItems,
      isMac ? [{ role: 'close' }] : [{ role: 'close' }, { role: 'quit' }],
    ],
    Edit: [
      [
        historyItem('undo', 'Undo', 'CmdOrCtrl+Z', owner),
        historyItem('redo', 'Redo', 'CmdOrCtrl+Shift+Z', owner),
      ],
      [
        { role: 'cut' },
        { role: 'copy' },
        { role: 'paste' },
        { role: 'selectAll', registerAccelerator: false },
      ],
      ...sectionsOf('Edit'),
    ],
    View: [
      ...sectionsOf('View'),
      [{ role: 'zoomIn', accelerator: 'CmdOrCtrl+=' }, { role: 'zoomOut' }, { role: 'resetZoom' }],
      [{ role: 'togglefullscreen' }],
    ],
    Go: sectionsOf('Go'),
    Review: sectionsOf('Review'),
    Help: [...sectionsOf('Help'), isMac ? [] : [{ role: 'about' }]],
  }
  const ours = menuNames
    .map((label) => ({ label, submenu: parted(menus[label]) }))
    .filter(({ submenu }) => submenu.length > 0)
  const help = ours.filter(({ label }) => label === 'Help')
  return Menu.buildFromTemplate(
    isMac
      ? [{ role: 'appMenu' }, ...ours.filter((menu) => !help.includes(menu)), { role: 'windowMenu' }, ...help]
      : ours,
  )
}
