import { isComposing } from './keys'

/** What was typed: a run of text, or a key that is not text, such as Enter. */
type Typed = string | KeyboardEvent

/** The hidden field that has the keyboard, and the element that had it before. */
let hold: { field: HTMLTextAreaElement; owner: Element | null; end(): Typed[] } | undefined

/** The element that has the keyboard, or that had it before the keys were held. */
export const keyboardOwner = () => (hold ? hold.owner : document.activeElement)

export const isHoldingKeys = () => hold !== undefined

const isCommand = (event: KeyboardEvent) =>
  !isComposing(event) && /^(?:Enter|Escape|Tab|ArrowUp|ArrowDown)$/.test(event.key)

/** Text goes only to a field, and so never to the plan. A dialog with no field hears only Escape. */
async function replay(typed: Typed[]) {
  for (const item of typed) {
    // React draws the result of each key in a microtask. No real key can come in between.
    await new Promise<void>((resolve) => queueMicrotask(() => queueMicrotask(resolve)))
    const target = document.activeElement
    const inField = target?.matches('textarea, input:read-write')
    if (typeof item === 'string') {
      if (inField) document.execCommand('insertText', false, item)
    } else if (inField || item.key === 'Escape') {
      const unanswered = target?.dispatchEvent(new KeyboardEvent('keydown', item))
      if (unanswered && item.key === 'Enter' && target?.matches('textarea'))
        document.execCommand('insertText', false, '\n')
    }
  }
}

/**
 * Takes the keyboard at once for a dialog or a field that is still on its way, since its code may have to load.
 * When an element inside `destination` (a selector) gets the focus, it also gets what was typed meanwhile.
 * The keys go to a real, hidden field, because input methods cannot be stopped in any other way.
 */
export function holdKeys(destination: string): void {
  const owner = keyboardOwner()
  const typed = hold?.end() ?? []
  const field = Object.assign(document.createElement('textarea'), {
    className: 'held-keys',
    ariaLabel: 'Opening',
    tabIndex: -1,
  })
  const listening = new AbortController()
  const takeText = () => {
    if (field.value) typed.push(field.value)
    field.value = ''
  }
  function end() {
    hold = undefined
    listening.abort()
    takeText()
    field.remove()
    return typed
  }
  field.addEventListener('keydown', (event) => {
    if (!isCommand(event)) return
    event.preventDefault()
    event.stopPropagation()
    takeText()
    typed.push(event)
  })
  const options = { capture: true, signal: listening.signal }
  addEventListener(
    'focusin',
    ({ target }) => {
      if (!hold || target === field || !(target instanceof Element)) return
      if (target.closest(destination)) return void replay(end())
      // A menu that closes gives the keyboard back to where it came from.
      hold.owner = target
      field.focus()
    },
    options,
  )
  addEventListener('pointerdown', dropHeldKeys, options)
  hold = { field, owner, end }
  document.body.append(field)
  field.focus()
}

/** What was expected is not coming: the keyboard goes back, without the keys. */
export function dropHeldKeys(): void {
  const owner = hold?.owner
  hold?.end()
  if (owner instanceof HTMLElement) owner.focus({ preventScroll: true })
}
