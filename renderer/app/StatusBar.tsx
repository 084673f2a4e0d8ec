import { Slot } from '../workspace/registry/Slot'
import { useApp } from '../workspace/store'

export function StatusBar() {
  const open = useApp((state) => !!state.open)
  return (
    <footer className="status-bar">
      {open && <Slot name="planStatus" />}
      <span className="spacer" />
      <Slot name="status" />
    </footer>
  )
}
