import type { Native } from '#shared/protocol/native'
import { complain } from '../ui/toasts'
import { openPath } from '../workspace/navigation'
import './drop.css'

/** A dropped folder or file is opened. It is caught ahead of the editor, which would paste the file's text. */
export function openOnDrop(native: Native): void {
  const onFiles = (type: 'dragover' | 'dragleave' | 'drop', handle?: (files: DataTransfer) => void) =>
    addEventListener(
      type,
      (event) => {
        if (!event.dataTransfer?.types.includes('Files')) return
        // A comment's field takes a dropped screenshot itself.
        const taken = event.target instanceof Element && event.target.matches('[data-takes-files]')
        document.body.classList.toggle('dropping', type === 'dragover' && !taken)
        if (taken) return
        event.preventDefault()
        event.stopPropagation()
        handle?.(event.dataTransfer)
      },
      true,
    )
  onFiles('dragover')
  onFiles('dragleave')
  onFiles('drop', ({ files: [file] }) => {
    const path = file && native.pathOf(file)
    if (path) void openPath(path)
    else complain('That is not a file on this computer. Save it first, then open it.')
  })
}
