import { dropHeldKeys, holdKeys, isHoldingKeys } from '../ui/hold-keys'
import { isComposing, isKey, takesText } from '../ui/keys'
import type { Action } from '../workspace/registry/feature'
import { actions, isAvailable } from '../workspace/registry/registry'
import { useApp } from '../workspace/store'

function answers(action: Action, event: KeyboardEvent) {
  if (!action.key || !isKey(event, action.key)) return false
  const typing = takesText(event.target)
  if (action.scope) return !typing && !!document.activeElement?.closest(`[data-keys=${action.scope}]`)
  return !typing || (action.key.length > 1 && !action.outsideFields)
}

/** Runs the registered actions from the keyboard, ahead of the editor and the browser. */
export function listenForKeys(): void {
  useApp.subscribe(({ dialog }, before) => {
    if (dialog === before.dialog) return
    if (dialog) holdKeys('[role=dialog], [role=menu]')
    else dropHeldKeys()
  })
  addEventListener(
    'keydown',
    (event) => {
      if (isComposing(event) || useApp.getState().dialog || isHoldingKeys()) return
      const action = actions.find((each) => answers(each, event) && isAvailable(each))
      if (!action) return
      event.preventDefault()
      event.stopPropagation()
      void action.run()
    },
    true,
  )
}
