import { agentCommands } from './agents'
import { identityCommands } from './identity'
import { planCommands } from './plans'
import { reviewCommands } from './review'
import { shareCommands } from './share'

/** The one table of what a client may ask of the host. */
export const commands = {
  ...planCommands,
  ...identityCommands,
  ...reviewCommands,
  ...agentCommands,
  ...shareCommands,
}
