import type { ReactNode } from 'react'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import { complain, tell } from '../ui/toasts'
import { closeDialog } from '../workspace/store'

interface EraseDialogProps {
  title: string
  explanation: ReactNode
  erase(): Promise<{ uncleaned: string[] }>
}

/** Asks before something is erased for good. */
export function EraseDialog({ title, explanation, erase }: EraseDialogProps) {
  async function go() {
    const { uncleaned } = await erase().finally(closeDialog)
    if (uncleaned.length === 0) tell('Erased.')
    else complain(`Erased, but a damaged store may hold the text too. Delete ${uncleaned.join(' and ')}.`)
  }
  const footer = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button look="primary" onClick={() => void go().catch(complain)}>
        Erase for good
      </Button>
    </>
  )
  return (
    <Dialog title={title} onClose={closeDialog} footer={footer}>
      {explanation}
    </Dialog>
  )
}
