import type { Finding, Verdict } from '#shared/review/model'
import { showDialog } from '../app/store'
import { shown } from '../plans/store'
import { onDemand } from '../ui/on-demand'

const VerdictDialog = onDemand(() => import('./VerdictDialog').then((module) => module.VerdictDialog))
const ExportDialog = onDemand(() => import('./ExportDialog').then((module) => module.ExportDialog))
const WaiveDialog = onDemand(() => import('./WaiveDialog').then((module) => module.WaiveDialog))

/** Only opens the dialog: a verdict is always seen before it is sent. */
export function finishReview(verdict?: Verdict): void {
  shown().parse()
  showDialog(<VerdictDialog initial={verdict} />)
}

export const showExport = () => showDialog(<ExportDialog />)

export const waive = (finding: Finding) => showDialog(<WaiveDialog finding={finding} />)
