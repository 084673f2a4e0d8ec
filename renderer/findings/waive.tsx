import type { Finding } from '#shared/review/model'
import { onDemand } from '../ui/on-demand'
import { showDialog } from '../workspace/store'

const WaiveDialog = onDemand(() => import('./WaiveDialog').then((module) => module.WaiveDialog))

export const waive = (finding: Finding) => showDialog(<WaiveDialog finding={finding} />)
