import { useEffect } from 'react'
import { loadFailure, StandIn } from '../ui/on-demand'
import { complain } from '../ui/toasts'
import { closeDialog, useApp } from '../workspace/store'

const patienceMs = 10_000

function giveUp() {
  complain(loadFailure)
  closeDialog()
}

/** Shortcuts are off while a dialog is shown, so a dialog whose code fails to load must close itself. */
function MissingDialog({ failed }: { failed: boolean }) {
  useEffect(() => {
    const timer = setTimeout(giveUp, failed ? 0 : patienceMs)
    return () => clearTimeout(timer)
  }, [failed])
  return null
}

export const ShownDialog = () => <StandIn value={MissingDialog}>{useApp((state) => state.dialog)}</StandIn>
