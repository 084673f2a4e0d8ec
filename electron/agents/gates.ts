import { join } from 'node:path'
import type { GatedAgent, GateReport } from '#shared/protocol/agents'
import type { CommandArguments } from '#shared/protocol/messages'
import { messageOf } from '#shared/protocol/refusal'
import { locate } from '../project/finding/root'
import { gate as claude } from './claude/gate'
import { gate as codex } from './codex/gate'
import { Draft } from './setup/draft'
import { gate as gemini } from './gemini/gate'
import { gate as gsd } from './gsd/gate'
import { problem } from './setup/model'

const gates = { gemini, claude, codex, gsd }

const optionNames = {
  defaultPlan: '--default-plan',
  plansFolder: '--plans-folder',
  allowReadOnly: '--allow-read-only',
  command: '--command',
} as const

/** Works out the change, and writes nothing. */
export function draftSetup(
  { agent, project, remove, options }: CommandArguments<'setup.preview'>,
  dataFolder: string,
) {
  const gate = gates[agent]
  for (const [option, flag] of Object.entries(optionNames) as [keyof typeof optionNames, string][]) {
    if (!options[option]) continue
    if (remove) throw new Error(`--remove takes away all that the set-up added, so leave out ${flag}.`)
    if (!gate.options.includes(option)) throw new Error(`${flag} does not apply to ${gate.name}.`)
  }
  const draft = new Draft(join(dataFolder, `setup-${agent}.json`))
  if (!remove) return { draft, notes: gate.install(draft, { ...options, project: locate(project).root }) }
  gate.remove(draft)
  draft.restoreSettings()
  return { draft, notes: [] }
}

export async function examineGate(agent: GatedAgent, project: string): Promise<GateReport> {
  const gate = gates[agent]
  const { root } = locate(project)
  const { installed, findings } = await gate
    .examine(root)
    .catch((error: unknown) => ({ installed: false, findings: [problem(messageOf(error))] }))
  const broken = findings.some(({ level }) => level === 'problem')
  return {
    agent,
    name: gate.name,
    state: broken ? 'broken' : installed ? 'works' : 'absent',
    findings,
    options: gate.options,
  }
}
