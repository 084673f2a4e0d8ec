import type { GateReport } from '#shared/protocol/agents'
import { printable } from './printable'

export function formatGate({ agent, name, state, findings }: GateReport): string {
  const verdicts = {
    works: 'the gate works',
    broken: 'the gate would not work',
    absent: `not set up (\`planroom setup ${agent}\` does that)`,
  }
  const lines = findings.map(({ level, message }) => `  ${level.padEnd(8)} ${printable(message)}`)
  return [`${name}: ${verdicts[state]}`, ...lines].join('\n')
}
