import type { Finding } from '#shared/review/model'
import { sendDraft, useDraft } from '../drafts/drafts'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import { TextField } from '../ui/TextField'
import { ask } from '../workspace/host/ask'
import { shown } from '../workspace/plan/shown'
import { closeDialog } from '../workspace/store'

export function WaiveDialog({ finding }: { finding: Finding }) {
  const field = `waive/${finding.rule}`
  const [reason, setReason] = useDraft(field)
  function save() {
    if (!reason.trim()) return
    closeDialog()
    void sendDraft(field, ask('finding.waive', { plan: shown().id, key: finding.key, reason }))
  }
  return (
    <Dialog
      title="Waive this finding"
      onClose={closeDialog}
      footer={
        <Button look="primary" shortcut="Enter" disabled={!reason.trim()} onClick={save}>
          Waive
        </Button>
      }
    >
      <blockquote className="quote">{finding.message}</blockquote>
      <TextField
        label="Reason"
        placeholder="Why is it acceptable? The approval records this."
        value={reason}
        onChange={setReason}
        onSubmit={save}
      />
    </Dialog>
  )
}
