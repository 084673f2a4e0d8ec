import { complain, tell } from './toasts'

/** Goes through the copy command, since a guest on plain HTTP has no `navigator.clipboard`. */
export function copy(text: string): void {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text)
    event.preventDefault()
    event.stopPropagation()
  }
  addEventListener('copy', fill, true)
  if (document.execCommand('copy')) tell('Copied.')
  else complain('The browser did not allow copying. Try again.')
  removeEventListener('copy', fill, true)
}
