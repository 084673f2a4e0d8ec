import type { CommandName } from '#shared/protocol/messages'
import { dataPath } from '../../system/data-folder'
import type { Handlers } from '../server/handlers'

const gates = () => import('../../agents/gates')

export const setupHandlers: Handlers<Extract<CommandName, `setup.${string}`>> = {
  async 'setup.preview'(input) {
    const { draft, notes } = await (await gates()).draftSetup(input, dataPath())
    return { diff: draft.diff, notes }
  },

  async 'setup.apply'(input) {
    const { draftSetup, examineGate } = await gates()
    const { draft } = await draftSetup(input, dataPath())
    draft.apply()
    return examineGate(input.agent, input.project)
  },

  'setup.doctor': async ({ project }) => (await gates()).examineGates(project),
}
