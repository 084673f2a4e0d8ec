import type { Plan } from '../../../plan/model'
import { cached } from '../../cache'
import { otherPlansWith } from '../other-plans'
import { groundOf } from '../tree'
import type { CommandReference } from '../../reference'
import { referencesOf } from '../../references/read'
import type { Context } from '../../rule'
import { callsIn, scriptOf, writesFile, type Script } from '../../shell/script'

export interface PlanScript extends Script {
  command: CommandReference
  /** The element of a GSD task that it opens. */
  element?: 'automated' | 'verify'
}

/** Each call may need a search of the plan, so their number is bounded. The largest real plans have a few hundred. */
export const mostCalls = 1000

function elementOpenedBy({ text }: Plan, { range }: CommandReference): PlanScript['element'] {
  const before = text.slice(Math.max(0, range.from - 80), range.from)
  const name = /<(automated|verify)>\s*(?:`+(?:\w*\n)?)?$/.exec(before)?.[1]
  return name === 'automated' || name === 'verify' ? name : undefined
}

/** The plan's commands that are valid shell and are still to be run. `complete` is false if there were too many. */
export const examinedScripts = cached((plan: Plan) => {
  const scripts: PlanScript[] = []
  let calls = 0
  for (const command of referencesOf(plan)) {
    if (command.kind !== 'command' || command.done) continue
    const script = scriptOf(command)
    calls += script ? callsIn(script.nodes).length : 1
    if (calls > mostCalls) return { scripts, complete: false }
    if (script) scripts.push({ ...script, command, element: elementOpenedBy(plan, command) })
  }
  return { scripts, complete: true }
})

export const scriptsOf = (plan: Plan) => examinedScripts(plan).scripts

const makers = /^(?:mkdir|touch|cp|mv|ln|tee|rsync|unzip|tar|curl|wget|jq|sed)$/
const making = /^(?:add|i|install|get|init|create.*|new|generate|gen.*|clone|worktree|mv|pkg|--with)$/

/** The plan's text without the commands that only use things. A name that stands here may be one that the plan makes. */
const wordsThatMayMake = cached((plan: Plan) => {
  const pieces: string[] = []
  let from = 0
  for (const { command, nodes, source } of scriptsOf(plan)) {
    pieces.push(plan.text.slice(from, command.range.from))
    from = command.range.to
    for (const { program, args, node } of callsIn(nodes)) {
      const stages = program === 'git' && args[0]?.value === 'add'
      const makes =
        makers.test(program) || making.test(program) || args.some(({ value }) => making.test(value))
      if ((makes && !stages) || node.redirects.some(writesFile)) pieces.push(source.slice(node.pos, node.end))
      for (const redirect of node.redirects) if (redirect.type === 'HereDoc') pieces.push(redirect.body.text)
    }
  }
  return [...pieces, plan.text.slice(from)].join('\n')
})

const linesThatMayMake = cached((plan: Plan) => wordsThatMayMake(plan).split('\n'))

export const wholeWord = (name: string) =>
  new RegExp(`(?<![\\w:-])${name.replace(/\W/g, '\\$&')}(?![\\w-]|:\\w)`)

type Words = [name: string | RegExp, ...more: (string | RegExp)[]]

/**
 * Whether this plan, or one that may run before it, has all these words other than in a command that only uses things:
 * `anywhere`, or `together` on one line. What a plan speaks of it may add, in words that no rule could follow. So a rule
 * calls a thing missing only if this is false. `name` is a plain word that any such plan must have.
 */
export function speaksOf(
  context: Context,
  name: string,
  { anywhere = [name], together }: { anywhere?: Words; together?: Words } = {},
): boolean {
  const has = (text: string, words: Words) =>
    words.every((word) => (typeof word === 'string' ? text.includes(word) : word.test(text)))
  const ground = groundOf(context)
  const speaks = (plan: Plan) => {
    const text = wordsThatMayMake(plan)
    if (!text.includes(name)) return false
    return together ? linesThatMayMake(plan).some((line) => has(line, together)) : has(text, anywhere)
  }
  return speaks(context.plan) || (!!ground && otherPlansWith(ground, name).some(({ plan }) => speaks(plan)))
}
