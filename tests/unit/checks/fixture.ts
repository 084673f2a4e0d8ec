import { checkPlan } from '#shared/checks/check'
import type { Facts, PhaseFacts } from '#shared/checks/facts'
import { compatibleFixes } from '#shared/checks/fixes'
import { parsePlan } from '#shared/plan/parse'
import { applyChanges, normalise } from '#shared/plan/text'
import { memorySource } from './memory-source'

const element = ([name, content]) => (content === undefined ? [] : `  <${name}>${content}</${name}>`)

/** A complete task. A child that is `undefined` is left out. */
export function task(children = {}, attributes = 'type="auto"') {
  const all = {
    name: 'Total the basket',
    files: 'src/basket.ts',
    read_first: 'src/basket.ts',
    action: 'Export total(lines) from src/basket.ts, summing price times quantity.',
    verify: '<automated>npm test</automated>',
    acceptance_criteria: '- total([]) is 0',
    done: 'total() passes its 3 tests',
    ...children,
  }
  return [`<task ${attributes}>`, ...Object.entries(all).flatMap(element), '</task>'].join('\n')
}

export const checkpoint = (kind, children) =>
  [
    `<task type="checkpoint:${kind}">`,
    ...Object.entries({ name: 'Look', ...children }).flatMap(element),
    '</task>',
  ].join('\n')

export const humanCheck = checkpoint('human-verify', {
  'what-built': 'The basket',
  'how-to-verify': 'Open /basket',
  'resume-signal': 'Say approved',
})

export const mustHaves = ({
  truth = 'A shopper sees the total',
  artifact = 'path: src/basket.ts\n      provides: Totals',
  link = '',
}) => `\n  truths:\n    - ${truth}\n  artifacts:\n    - ${artifact}${link && `\n  key_links:\n    - ${link}`}`

/** A GSD plan with no findings. A key that is `undefined` is left out. */
export function gsdPlan(keys = {}, tasks = [task()]) {
  const all = {
    phase: '04-basket',
    plan: '01',
    type: 'execute',
    wave: '1',
    depends_on: '[]',
    files_modified: '[src/basket.ts]',
    autonomous: 'true',
    requirements: '[SHOP-01]',
    must_haves: mustHaves({}),
    ...keys,
  }
  const lines = Object.entries(all).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}: ${value}`.replace(': \n', ':\n'),
  )
  return `---\n${lines.join('\n')}\n---

<objective>
Show the basket's total.
</objective>

<execution_context>
@~/.claude/gsd-core/workflows/execute-plan.md
</execution_context>

<context>
The shop has a basket already.
</context>

<tasks>
${tasks.join('\n')}
</tasks>
`
}

/** Another plan of the phase, which writes a file of its own. */
export function sibling(number, keys = {}, children = {}) {
  const file = `src/part${number}.ts`
  const must_haves = mustHaves({ artifact: `path: ${file}\n      provides: A part` })
  return gsdPlan({ plan: number, files_modified: `[${file}]`, must_haves, ...keys }, [
    task({ files: file, read_first: file, ...children }),
  ])
}

/** `plans` are by id, and the neighbours by kind. `reads` records which neighbours were asked for. */
export function phaseOf(
  plans,
  { name = '04-basket', quick = false, executed = [], others = {}, reads = [], ...neighbours } = {},
): PhaseFacts {
  const files = Object.fromEntries(
    Object.entries(neighbours).map(([kind, text]) => [kind, { path: `/${kind}.md`, text: normalise(text) }]),
  )
  return {
    name,
    quick,
    plans: Object.keys(plans)
      .sort()
      .map((id) => {
        const plan = plans[id] === undefined ? undefined : parsePlan(normalise(plans[id]), { dialect: 'gsd' })
        const file = id.endsWith('.md') ? id : `${id}-PLAN.md`
        return { path: `/${file}`, name: file, executed: executed.includes(id), plan: () => plan }
      }),
    neighbour(kind) {
      reads.push(kind)
      return files[kind]
    },
    milestones: () => [],
    unreadable: () => [],
    otherPhases: () =>
      Object.entries(others).map(([other, { plans: names = [], context }]) => ({
        name: other,
        plans: names,
        context: () => context && { path: `/${other}/CONTEXT.md`, text: context },
      })),
  }
}

const factsFor = (
  path,
  { severities = {}, protocolForProse = false, tree, past = false, claude },
  phase?,
): Facts => ({
  path,
  past,
  phase,
  instructions: () => ({
    files: claude ? [{ path: '/CLAUDE.md', name: 'CLAUDE.md', text: claude }] : [],
    unreadable: [],
  }),
  settings: { severities, protocolForProse },
  source: tree && memorySource(tree),
})

function checked(plan, facts, options?) {
  const { diagnostics, dimensions } = checkPlan(plan, facts, options)
  const found = diagnostics.map((each) => ({ ...each, at: plan.text.slice(each.range.from, each.range.to) }))
  return {
    found,
    /** Each finding as `severity rule`. */
    brief: found.map(({ severity, rule }) => `${severity} ${rule}`),
    of: (rule) => found.filter((each) => each.rule === rule),
    outcome: (dimension) => dimensions.find((each) => each.dimension === dimension),
    dimensions,
    fixed: () => applyChanges(plan.text, compatibleFixes(diagnostics)),
  }
}

/** Checks a text as plan `id` of a phase that also holds `siblings`. */
export function check(
  text,
  { id = '04-01', siblings = {}, severities, tree, past, claude, wholePhase, ...rest } = {},
) {
  const phase = phaseOf({ ...siblings, [id]: text }, rest)
  const own = phase.plans.find(({ name }) => name === id || name === `${id}-PLAN.md`)
  return checked(own.plan(), factsFor(own.path, { severities, tree, past, claude }, phase), { wholePhase })
}

/** Checks a text that is in no phase. */
export const checkAlone = (text, options = {}) =>
  checked(parsePlan(normalise(text)), factsFor('/plan.md', options))

export const roadmap = (ids) =>
  `# Roadmap\n\n### Phase 4: Basket\n**Goal**: Sell\n**Requirements**: ${ids}\n\n### Phase 5: Pay\n**Requirements**: PAY-01\n`

export const context = (decisions, deferred = 'None') =>
  `# Context\n\n<decisions>\n## Decisions\n\n${decisions}\n</decisions>\n\n<deferred>\n## Deferred Ideas\n\n${deferred}\n</deferred>\n`
