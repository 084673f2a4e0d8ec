import { onDemand } from '../ui/on-demand'
import { showPage } from '../workspace/navigation'

const Board = onDemand(() => import('./Board').then((module) => module.Board))

export const showBoard = (phase: string) => showPage(phase, <Board key={phase} phase={phase} />)
