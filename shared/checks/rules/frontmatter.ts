import type { GsdPlan, YamlNode } from '../../plan/model'
import { replace } from '../../plan/text'
import type { Facts } from '../facts'
import { fix } from '../fixes'
import { declaredFiles, field, keyRange, scalarField, scalarIn, startOf } from '../gsd/frontmatter'
import { addKey, flowList, setKey } from '../gsd/frontmatter-edits'
import { idKey, phaseKeys } from '../gsd/ids'
import { memberOf } from '../gsd/members'
import { isCheckpoint, writtenFiles } from '../gsd/tasks'
import { wavesOf } from '../gsd/waves'
import { defineRule } from '../rule'
import { quote } from '../wording'

/** The required keys, each with the value that a fix would add, if that is certain. `requirements` and `must_haves` have their own rules. */
const requiredKeys: Record<string, (plan: GsdPlan, facts: Facts) => string | undefined> = {
  phase: (_, { phase }) => phase && JSON.stringify(phase.name),
  plan: (_, facts) => JSON.stringify(memberOf(facts)?.number),
  type: (plan) => (plan.tags.some((tag) => tag.name === 'feature') ? 'tdd' : 'execute'),
  wave: (plan, { phase, path }) =>
    field(plan, 'depends_on') && phase && wavesOf(phase).get(path)?.effective?.toString(),
  depends_on: (plan) => (/^[01]$/.test(scalarField(plan, 'wave')?.value ?? '') ? '[]' : undefined),
  files_modified: (plan) => (writtenFiles(plan).size ? flowList([...writtenFiles(plan)]) : undefined),
  autonomous: (plan) => String(!plan.steps.some(isCheckpoint)),
}

const frontmatterMissing = defineRule({
  id: 'frontmatter-missing',
  dimension: 'schema',
  severity: 'blocker',
  summary: 'A GSD plan starts with frontmatter. For a quick task, a note.',
  *check({ plan, facts }) {
    if (plan.frontmatter || plan.problems.some(({ kind }) => kind === 'frontmatter-delimiter')) return
    yield {
      range: startOf(plan),
      message:
        'The plan has no frontmatter, so GSD knows neither its wave nor its files. Add it between --- lines.',
      severity: facts.phase?.quick ? 'info' : undefined,
    }
  },
})

const keyMissing = defineRule({
  id: 'frontmatter-missing-key',
  dimension: 'schema',
  severity: 'blocker',
  summary: `The frontmatter has ${Object.keys(requiredKeys)
    .map((key) => `\`${key}\``)
    .join(', ')}. Quick tasks are exempt.`,
  *check({ plan, facts }) {
    const { frontmatter } = plan
    if (!frontmatter || facts.phase?.quick) return
    for (const [key, valueFor] of Object.entries(requiredKeys)) {
      if (frontmatter.fields.has(key) || frontmatter.unreadable.has(key)) continue
      const misspelt = [...frontmatter.fields.values()].find(
        (entry) => entry.key.value.toLowerCase().replace(/[-_ ]/g, '') === key.replace('_', ''),
      )
      const value = valueFor(plan, facts)
      yield {
        range: misspelt?.key.range ?? startOf(plan),
        subject: key,
        message: `The frontmatter has no ${key}.`,
        fix: misspelt
          ? fix(`Rename to ${key}`, replace(misspelt.key.range, key))
          : fix(`Add ${key}`, value ? addKey(plan, key, value) : undefined),
      }
    }
  },
})

const scalar = (pattern: RegExp) => (node: YamlNode) => node.kind === 'scalar' && pattern.test(node.value)

const strings = (node: YamlNode) =>
  node.kind === 'scalar' || (node.kind === 'list' && node.items.every((item) => item.kind === 'scalar'))

const shapes: Record<string, [expected: string, accepts: (node: YamlNode) => boolean]> = {
  phase: ["the phase's name", scalar(/^(?!XX\b)./)],
  plan: ["the plan's number", scalar(/^(?!NN$)./)],
  type: ['execute or tdd', scalar(/^(?:execute|tdd)$/)],
  wave: ['a whole number', scalar(/^\d{1,6}$/)],
  depends_on: ['a list of plan ids', strings],
  files_modified: ['a list of paths', strings],
  files_deleted: ['a list of paths', strings],
  autonomous: ['true or false, in lower case', scalar(/^(?:true|false)$/)],
  gap_closure: ['true or false, in lower case', scalar(/^(?:true|false)$/)],
  requirements: ['a list of requirement ids', strings],
  must_haves: [
    'a map of truths, artifacts and key_links',
    (node) => node.kind === 'map' || scalar(/^$/)(node),
  ],
  user_setup: ['a list of services', (node) => node.kind === 'list' || scalar(/^(?:|null|~)$/)(node)],
}

const spellings: Record<string, string> = { yes: 'true', on: 'true', no: 'false', off: 'false' }

const badValue = defineRule({
  id: 'frontmatter-bad-value',
  dimension: 'schema',
  severity: 'blocker',
  summary:
    'Each known key has a value of the right kind: `type` is `execute` or `tdd`, `wave` a number, and so on.',
  *check({ plan, facts }) {
    for (const [key, [expected, accepts]] of Object.entries(shapes)) {
      const node = field(plan, key)
      if (!node || accepts(node) || (facts.phase?.quick && /^(?:phase|plan|type)$/.test(key))) continue
      const written = scalarField(plan, key)
      const lower = written?.value.toLowerCase() ?? ''
      const meant = Object.hasOwn(spellings, lower) ? (spellings[lower] ?? '') : lower
      const repaired =
        written && /^(?:true|false|execute|tdd)$/.test(meant) && accepts({ ...written, value: meant })
      yield {
        range: written?.range ?? keyRange(plan, key),
        subject: key,
        message: `${key} must be ${expected}${written ? `, not ${quote(written.value)}` : ''}.`,
        fix: repaired ? fix(`Set to ${meant}`, setKey(plan, key, meant)) : undefined,
      }
    }
  },
})

const nameMismatch = defineRule({
  id: 'frontmatter-name-mismatch',
  dimension: 'schema',
  severity: 'warning',
  summary: '`phase` and `plan` agree with the folder and the file name, which are what GSD goes by.',
  *check({ plan, facts }) {
    if (!facts.phase || facts.phase.quick) return
    const { name } = facts.phase
    const phase = scalarField(plan, 'phase')
    const [written, real] = [phaseKeys(phase?.value ?? ''), phaseKeys(name)]
    if (phase && written.length && real.length && !written.some((key) => real.includes(key)))
      yield {
        range: phase.range,
        subject: ['phase', name],
        message: `phase is ${quote(phase.value)}, but the plan is in ${name}.`,
        fix: fix(`Set to ${name}`, setKey(plan, 'phase', JSON.stringify(name))),
      }
    const own = scalarField(plan, 'plan')
    const number = memberOf(facts)?.number
    const claimed = own && /^(?:[\d.]+-)?(\d+)[a-z]?$/.exec(idKey(own.value))?.[1]
    if (own && number && claimed && Number(claimed) !== Number.parseInt(number))
      yield {
        range: own.range,
        subject: ['plan', number],
        message: `plan is ${quote(own.value)}, but the file name makes this plan ${number}.`,
        fix: fix(`Set to ${number}`, setKey(plan, 'plan', `"${number}"`)),
      }
  },
})

const pathOutside = defineRule({
  id: 'file-outside-project',
  dimension: 'schema',
  severity: 'warning',
  summary: 'The files that a plan declares are given from the project root, and stay inside it.',
  *check({ plan }) {
    for (const { value, range } of declaredFiles(plan))
      if (/^(?:\/|~\/|\.\.\/|\$HOME|[A-Za-z]:\/)/.test(value))
        yield {
          range,
          message: `${quote(value)} is not a path inside the project. Give it from the project root.`,
        }
  },
})

const setUpLists = { env_vars: 'name', dashboard_config: 'task' }

const userSetup = defineRule({
  id: 'user-setup-incomplete',
  dimension: 'schema',
  severity: 'warning',
  summary:
    'Each `user_setup` entry names its `service`, each variable its `name`, and each dashboard step its `task`.',
  *check({ plan }) {
    const services = field(plan, 'user_setup')
    for (const service of services?.kind === 'list' ? services.items : []) {
      if (!scalarIn(service, 'service'))
        yield {
          range: service.range,
          subject: 'service',
          message: 'A user_setup entry has no service. Write it as “- service: name”.',
        }
      for (const [key, needed] of Object.entries(setUpLists)) {
        const list =
          service.kind === 'map' ? service.entries.find((entry) => entry.key.value === key) : undefined
        if (!list || scalar(/^$/)(list.value)) continue
        if (list.value.kind !== 'list' || list.value.items.some((item) => !scalarIn(item, needed)))
          yield {
            range: list.key.range,
            subject: key,
            message: `${key} must be a list whose entries each have a ${needed}.`,
          }
      }
    }
  },
})

export const frontmatterRules = [
  frontmatterMissing,
  keyMissing,
  badValue,
  nameMismatch,
  pathOutside,
  userSetup,
]
