import type { YamlNode } from '../plan/model'
import { entryOf, scalarsOf } from '../plan/frontmatter/yaml-nodes'
import { excerpt } from '../checks/wording'
import { visible } from '../review/text/visible'
import type { ExportedPlan } from './model'

/** Stays text in Markdown, in a table's cell too. An underscore inside a word starts nothing. */
const plain = (text: string) =>
  visible(excerpt(text, Infinity)).replace(
    /[\\`*<[\]|]|&(?=#?\w{1,32};)|(?<![\p{L}\p{N}])_|^[#>+-]/gu,
    '\\$&',
  )

const itemsOf = (node?: YamlNode) => (node?.kind === 'list' ? node.items : node ? [node] : [])

/** Everything that a node says, whatever its shape. */
function wordsIn(node: YamlNode | undefined, except: string[] = []): string {
  if (node?.kind === 'list') return node.items.map((item) => wordsIn(item)).join(', ')
  if (node?.kind !== 'map') return scalarsOf(node)[0]?.value ?? ''
  const entries = node.entries.filter(({ key }) => !except.includes(key.value))
  return entries.map(({ key, value }) => `${key.value}: ${wordsIn(value)}`).join('; ')
}

const field = (node: YamlNode, key: string) => wordsIn(entryOf(node, key))

function serviceSection(node: YamlNode, planName: string): string[] {
  if (node.kind !== 'map') return [`## ${plain(planName)}`, `- [ ] ${plain(wordsIn(node))}`]
  const variables = itemsOf(entryOf(node, 'env_vars')).map((item) => {
    const source = [field(item, 'source'), item.kind === 'map' && wordsIn(item, ['name', 'source'])]
    return `| [ ] | ${plain(field(item, 'name') || wordsIn(item))} | ${plain(source.filter(Boolean).join('; '))} |`
  })
  const checklists = node.entries
    .filter(({ key }) => !['service', 'why', 'env_vars'].includes(key.value))
    .map(({ key, value }) => {
      const tasks = itemsOf(value).map((item) =>
        [field(item, 'task'), wordsIn(item, ['task'])].filter(Boolean).join('; '),
      )
      const heading =
        key.value === 'dashboard_config' ? 'Dashboard configuration' : plain(key.value.replaceAll('_', ' '))
      return tasks.length ? `### ${heading}\n\n${tasks.map((task) => `- [ ] ${plain(task)}`).join('\n')}` : ''
    })
  return [
    `## ${plain(field(node, 'service') || planName)}`,
    plain([field(node, 'why'), `(${planName})`].filter(Boolean).join(' ')),
    variables.length
      ? `### Environment variables\n\n| Done | Variable | Source |\n|---|---|---|\n${variables.join('\n')}`
      : '',
    ...checklists,
  ].filter(Boolean)
}

/** The checklist of what a person must set up before these plans can run, if there is anything. */
export function userSetup(plans: ExportedPlan[]): string | undefined {
  const sections = plans.flatMap(({ name, plan }) =>
    itemsOf(plan.frontmatter?.fields.get('user_setup')?.value)
      .filter((item) => !/^(?:|none|null|~|false)$/i.test(wordsIn(item)))
      .flatMap((item) => serviceSection(item, name)),
  )
  return sections.length
    ? `${['# User setup', '**Status:** Incomplete', ...sections].join('\n\n')}\n`
    : undefined
}
