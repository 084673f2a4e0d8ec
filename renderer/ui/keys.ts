/** Node 20, where the editor's state is tested, has no `navigator`. */
const isMac = typeof navigator !== 'undefined' && /Mac|iPhone|iPad/.test(navigator.platform)

/** While an input method composes, Enter and Escape belong to it. Safari ends the composition first, and says 229. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229

/** Option with a letter types a character on a Mac, so there it takes Control too. */
function partsOf(key: string) {
  const parts = (isMac ? key.replace(/^Alt\+(?=[A-Z]$)/, 'Ctrl+Alt+') : key).split('+')
  return parts.map((part) => (part === 'Mod' ? (isMac ? 'Meta' : 'Ctrl') : part))
}

/** `key` is written like `Mod+Shift+Enter`, `Alt+N` or `?`. */
export function isKey(event: KeyboardEvent, key: string): boolean {
  const parts = partsOf(key)
  const name = parts.at(-1) ?? ''
  const isSign = /^\W$/.test(name)
  // A Cyrillic layout has no Latin letters and a French one no plain digits, so there the key's place counts.
  const place = /^(?:Digit(\d)|Key([A-Z]))$/.exec(event.code)
  const byPlace = isSign || /^[a-z]$/i.test(event.key) ? undefined : (place?.[1] ?? place?.[2])
  return (
    (byPlace ?? event.key).toLowerCase() === name.toLowerCase() &&
    event.ctrlKey === parts.includes('Ctrl') &&
    event.metaKey === parts.includes('Meta') &&
    event.altKey === parts.includes('Alt') &&
    (isSign || event.shiftKey === parts.includes('Shift'))
  )
}

const signs: Record<string, string> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
  ...(isMac && { Meta: '⌘', Ctrl: '⌃', Alt: '⌥', Shift: '⇧', Enter: '↩' }),
}

export const keyLabel = (key: string) =>
  partsOf(key)
    .map((part) => signs[part] ?? part)
    .join(isMac ? '' : ' ')

/** The key as `aria-keyshortcuts` spells it. */
export const keyForReaders = (key: string) => partsOf(key).join('+').replace('Ctrl', 'Control')

export const takesText = (target: EventTarget | null) =>
  target instanceof HTMLElement && (target.isContentEditable || target.matches('input, textarea, select'))
