import { focusPane } from '../workspace/layout'
import type { Feature } from '../workspace/registry/feature'
import { hasPlan, may } from '../workspace/store'
import { CommandLine } from './CommandLine'
import './command-line.css'

export const commandLineFeature: Feature = {
  actions: [
    {
      id: 'commands',
      title: 'Go to the command line',
      key: 'Mod+J',
      when: () => hasPlan() && may('comment'),
      run: () => focusPane('commands'),
    },
  ],
  items: [{ slot: 'dock', order: 20, View: CommandLine }],
}
