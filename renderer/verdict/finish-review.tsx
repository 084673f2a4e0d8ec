import type { Verdict } from '#shared/review/model'
import { onDemand } from '../ui/on-demand'
import { shown } from '../workspace/plan/shown'
import { showDialog } from '../workspace/store'

const VerdictDialog = onDemand(() => import('./VerdictDialog').then((module) => module.VerdictDialog))

/** Only opens the dialog: a verdict is always seen before it is sent. */
export function finishReview(verdict?: Verdict): void {
  shown().parse()
  showDialog(<VerdictDialog initial={verdict} />)
}
