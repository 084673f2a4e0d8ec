import type { Plan, YamlNode, YamlScalar } from '../../plan/model'
import type { Located, Range } from '../../plan/text'
import { entryOf, scalarsOf } from '../../plan/frontmatter/yaml-nodes'
import { cached } from '../cache'
import { cleanPaths } from '../paths'

export const field = (plan: Plan, key: string) => plan.frontmatter?.fields.get(key)?.value

export const asScalar = (node?: YamlNode): YamlScalar | undefined =>
  node?.kind === 'scalar' && node.value !== '' ? node : undefined

export const scalarField = (plan: Plan, key: string) => asScalar(field(plan, key))

const nothing = /^(?:|null|~|none)$/i

export const listField = (plan: Plan, key: string) =>
  scalarsOf(field(plan, key)).filter(({ value }) => !nothing.test(value))

/** Where to point when the matter is the plan as a whole: its first line. */
export function startOf({ text, frontmatter }: Plan): Range {
  const from = frontmatter?.range.from ?? Math.max(0, text.search(/\S/))
  const end = text.indexOf('\n', from)
  return { from, to: end === -1 ? text.length : end }
}

export const keyRange = (plan: Plan, key: string) =>
  plan.frontmatter?.fields.get(key)?.key.range ?? startOf(plan)

/** Whether the key's absence or emptiness can be trusted: its YAML, if it has any, was read. */
export const isReadable = (plan: Plan, key: string) =>
  plan.frontmatter !== undefined && !plan.frontmatter.unreadable.has(key)

/** The items of a list under `must_haves`. */
export function mustHaves(plan: Plan, key: 'truths' | 'artifacts' | 'key_links'): YamlNode[] {
  const group = field(plan, 'must_haves')
  const node = group && entryOf(group, key)
  if (node?.kind === 'list') return node.items
  return node && (node.kind === 'map' || node.value !== '') ? [node] : []
}

export const scalarIn = (node: YamlNode, key: string) => asScalar(entryOf(node, key))

export function declaredWave(plan: Plan): number | undefined {
  const wave = scalarField(plan, 'wave')?.value ?? ''
  return /^\d{1,6}$/.test(wave) ? Number(wave) : undefined
}

/** The files that the frontmatter says the plan writes or deletes. */
export const declaredFiles = cached((plan: Plan): Located[] =>
  cleanPaths(['files_modified', 'files-modified', 'files_deleted'].flatMap((key) => listField(plan, key))),
)

export const isSuperseded = (plan: Plan) => scalarField(plan, 'status')?.value.toLowerCase() === 'superseded'

export const closesGaps = (plan: Plan) =>
  scalarField(plan, 'gap_closure')?.value === 'true' || scalarField(plan, 'type')?.value === 'gap_closure'
