import { readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parse } from 'smol-toml'
import * as v from 'valibot'
import type { GateFinding } from '#shared/protocol/agents'
import { messageOf } from '#shared/protocol/refusal'
import { attempt, homeFolder } from '../../project/files/disk'
import { gatePolicyPath, installedPass } from './hook'
import { readIfThere } from '../setup/draft'
import { systemFolder, type Layers } from './settings'
import { problem, warning } from '../setup/model'

const names = v.pipe(
  v.union([v.string(), v.array(v.string())]),
  v.transform((value) => [value].flat()),
)

const ruleSchema = v.object({
  toolName: names,
  decision: v.picklist(['allow', 'deny', 'ask_user']),
  priority: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(999)),
  modes: v.optional(v.array(v.picklist(['default', 'autoEdit', 'plan', 'yolo'])), []),
  interactive: v.optional(v.boolean()),
  mcpName: v.optional(v.string()),
  toolAnnotations: v.optional(v.object({ readOnlyHint: v.optional(v.unknown()) })),
  argsPattern: v.optional(v.string()),
  commandPrefix: v.optional(names),
  commandRegex: v.optional(v.string()),
})

type Rule = v.InferOutput<typeof ruleSchema>

export const policyFilesIn = (folder: string) =>
  (attempt(() => readdirSync(folder)) ?? [])
    .filter((name) => name.endsWith('.toml'))
    .map((name) => join(folder, name))

/** One fault voids a whole file, as it does in Gemini CLI. */
function rulesIn(path: string): { rules: Rule[]; fault?: string } {
  try {
    const file = v.safeParse(
      v.object({ rule: v.optional(v.array(ruleSchema), []) }),
      parse(readIfThere(path) ?? ''),
    )
    if (file.success) return { rules: file.output.rule }
    const [, index, key] = v.getDotPath(file.issues[0])?.split('.') ?? []
    return {
      rules: [],
      fault: key ? `rule ${Number(index) + 1} has no valid ${key}` : 'its rules are not a list of tables',
    }
  } catch (error) {
    return { rules: [], fault: messageOf(error).split('\n')[0] }
  }
}

const appliesInPlanMode = ({ modes }: Rule) => modes.length === 0 || modes.includes('plan')

const covers = ({ toolName, mcpName, toolAnnotations }: Rule, tool: string) =>
  !mcpName && !toolAnnotations && (toolName.includes(tool) || toolName.includes('*'))

const readingCommand = /^(?:git (?:status|diff|log|show|blame|ls-files)|ls|cat|head|tail|wc|pwd|grep)(?: |$)/

/** What an allow rule lets through that could change the project. */
function writesOf(rule: Rule): string[] {
  const onlyPlans = /\\\.md"?(?:\\x00)?$/.test(rule.argsPattern ?? '')
  const onlyReads = rule.commandPrefix?.every((prefix) => readingCommand.test(prefix))
  const isMcp = !!rule.mcpName || rule.toolName.some((name) => name.startsWith('mcp_'))
  return [
    ...(onlyPlans ? [] : ['write_file', 'replace']).filter((tool) => covers(rule, tool)),
    ...(covers(rule, 'run_shell_command') && !onlyReads
      ? (rule.commandPrefix?.map((prefix) => `\`${prefix}\``) ?? ['shell commands'])
      : []),
    ...(isMcp && rule.toolAnnotations?.readOnlyHint !== true ? ['MCP tools that may write'] : []),
  ]
}

function examineRule(rule: Rule, where: string): GateFinding[] {
  if (rule.decision !== 'allow' || !appliesInPlanMode(rule)) return []
  const writes = writesOf(rule)
  const cause =
    rule.modes.length === 0
      ? 'It has no modes, so it applies there too. Add modes = ["default", "autoEdit"].'
      : 'Take "plan" out of its modes.'
  return [
    covers(rule, 'exit_plan_mode') &&
      !rule.argsPattern?.includes('"review_pass":"') &&
      problem(
        `${where} allows exit_plan_mode, so a plan is approved unreviewed whenever no hook answers. Remove that rule.`,
      ),
    writes.length > 0 &&
      warning(`${where} opens Plan Mode to writes: it allows ${writes.join(', ')}. ${cause}`),
  ].filter((finding) => !!finding)
}

/** The gate needs both of its rules, in a file that Gemini CLI loads. */
function examineGate(files: string[]): GateFinding[] {
  if (!files.includes(gatePolicyPath()) && installedPass())
    return [
      problem(
        `The policyPaths setting replaces ${dirname(gatePolicyPath())}, so the gate's policy is not loaded. Add that folder to it.`,
      ),
    ]
  const rules = rulesIn(gatePolicyPath()).rules.filter(
    (rule) => covers(rule, 'exit_plan_mode') && appliesInPlanMode(rule),
  )
  return installedPass() &&
    rules.some(({ decision, interactive }) => decision === 'deny' && interactive === false)
    ? []
    : [
        problem(
          `${gatePolicyPath()} is missing or changed, so a headless run approves its own plan if the hook fails. Run \`planroom setup gemini\`.`,
        ),
      ]
}

export function examinePolicies(layers: Layers, installed: boolean): GateFinding[] {
  const pathsOf = (key: string) => layers.lists([key]).map((path) => path.replace(/^~(?=[\\/])/, homeFolder))
  const chosen = pathsOf('policyPaths')
  const places = [
    ...(chosen.length > 0 ? chosen : [dirname(gatePolicyPath())]),
    join(systemFolder, 'policies'),
    ...pathsOf('adminPolicyPaths'),
  ]
  const files = places.flatMap((place) => (place.endsWith('.toml') ? place : policyFilesIn(place)))
  const inFiles = files.flatMap((path) => {
    const { rules, fault } = rulesIn(path)
    if (fault) return warning(`Gemini CLI ignores all of ${path}: ${fault}.`)
    return rules.flatMap((rule, index) => examineRule(rule, `Rule ${index + 1} of ${path}`))
  })
  const allowed = layers.lists(['tools', 'allowed']).includes('exit_plan_mode')
    ? [
        problem(
          'tools.allowed lists exit_plan_mode, so a plan is approved unreviewed whenever no hook answers. Take it off that list.',
        ),
      ]
    : []
  return [...(installed ? examineGate(files) : []), ...inFiles, ...allowed]
}
