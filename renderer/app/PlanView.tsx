import { Slot } from '../workspace/registry/Slot'
import { useMay } from '../workspace/store'

/** The middle of the window: banners, the editor, and the dock where comments and commands are written. */
export function PlanView() {
  const comments = useMay('comment')
  return (
    <div className="plan-view">
      <Slot name="banners" />
      <div className="editor-pane" data-pane="editor">
        <Slot name="editor" />
      </div>
      {comments && (
        <div className="dock">
          <Slot name="dock" />
        </div>
      )}
    </div>
  )
}
