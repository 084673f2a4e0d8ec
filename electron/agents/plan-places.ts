import { planPlacesWith } from '../project/finding/plan-folders'
import { agentsWith } from './registry'

/** Everywhere that plans are kept, the agents' folders included. Pass it to the functions of `project`. */
export const planPlaces = planPlacesWith(agentsWith('planFolders').map(({ planFolders }) => planFolders))
