import { Eraser } from 'lucide-react'
import type { ReactNode } from 'react'
import { comparisonState } from '../rounds/state'
import { Button } from '../ui/Button'
import { onDemand } from '../ui/on-demand'
import { connection } from '../workspace/host/connection'
import { useTab } from '../workspace/layout'
import { reopenAfresh } from '../workspace/navigation'
import { shown } from '../workspace/plan/shown'
import { showDialog, useMay } from '../workspace/store'

const EraseDialog = onDemand(() => import('./EraseDialog').then((module) => module.EraseDialog))

const confirm = (title: string, explanation: ReactNode, erase: () => Promise<{ uncleaned: string[] }>) =>
  showDialog(<EraseDialog {...{ title, explanation, erase }} />)

export function forgetPlan(): void {
  const { path } = shown().entry
  confirm(
    'Forget this plan',
    <p>
      This erases the comments, verdicts, history and invites of <code>{path}</code>, and any review that is
      parked there. Your file stays as it is, and so does what guests and agents have already received.
    </p>,
    () => connection.send('forget.plans', { paths: [path] }),
  )
}

function forgetVersion(version: number) {
  const plan = shown().id
  confirm(
    'Forget this earlier text',
    <p>
      This erases the text from the history. Words that only it had are blacked out in quotes, comments and
      feedback. The plan and the other entries keep their own text, so look through those too.
    </p>,
    async () => {
      comparisonState.set({ span: undefined, activeChange: undefined })
      const result = await connection.send('forget.version', { plan, version })
      // The window has the words too: in comparisons, in drafts and for undo.
      await reopenAfresh()
      useTab.setState('changes', true)
      return result
    },
  )
}

/** The button that erases the chosen entry of the history. It is disabled while none is chosen. */
export function ForgetVersion({ version }: { version?: number }) {
  return (
    useMay('owner') && (
      <Button
        look="quiet"
        icon={Eraser}
        title="Forget this earlier text…"
        disabled={version === undefined}
        onClick={() => version !== undefined && forgetVersion(version)}
      />
    )
  )
}
