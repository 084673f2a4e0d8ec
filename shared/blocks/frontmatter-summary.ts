import { counted } from '../checks/wording'
import { scalarsOf } from '../plan/frontmatter/yaml-nodes'
import type { Frontmatter, Plan, YamlEntry, YamlNode, YamlScalar } from '../plan/model'
import { frontmatterKeys } from '../plan/tags/vocabulary'
import { wordsOfName } from './name-words'

export interface Phrase {
  text: string
  /** An `id` names a plan or a requirement. A `label` is a key, or a word that the summary adds. */
  look: 'words' | 'strong' | 'code' | 'id' | 'label'
}

export type SummaryItem = Phrase[]

export interface FrontmatterSummary {
  /** Short facts, for one line. */
  facts: SummaryItem[]
  /** The items of a `minor` row run on, in small type. */
  rows: { label: string; items: SummaryItem[]; minor?: boolean }[]
}

/** A name of more words is never left out. */
const mostJoinedWords = 4

const label = (text: string): Phrase => ({ text, look: 'label' })

/** A value with no spaces. It is ASCII, since a Chinese sentence has no spaces either. */
const isToken = (node: YamlNode): node is YamlScalar =>
  node.kind === 'scalar' && /^[!-~]{0,200}$/.test(node.value)

/** Words that are joined by `-`, `_` or capitals can still be a sentence, and so can a list of bare words. */
const mayBeSentence = (node: YamlNode) =>
  scalarsOf(node).filter(({ value }) => /^[a-z]+$/i.test(value)).length > mostJoinedWords ||
  scalarsOf(node).some(({ value }) =>
    value.split('/').some((name) => wordsOfName(name).length > mostJoinedWords),
  )

const itemsOf = (node: YamlNode) => (node.kind === 'list' ? node.items : [node])
const onlyTokens = (node: YamlNode) => itemsOf(node).every(isToken)

const joined = (groups: Phrase[][], separator: string) =>
  groups.flatMap((group, index) => (index > 0 ? [label(separator), ...group] : group))

const pair = ({ key, value }: YamlEntry) => [label(`${key.value}: `), ...phrasesOf(value)]

/** Every key and value of a node, on one line. */
function phrasesOf(node: YamlNode): Phrase[] {
  if (node.kind === 'map') return joined(node.entries.map(pair), ' · ')
  if (node.kind === 'list')
    return node.items.length > 0 ? joined(node.items.map(phrasesOf), ', ') : [label('none')]
  const parts = node.value.trim().split(/`([^`\n]+)`/)
  return parts.flatMap((text, index) => (text ? { text, look: index % 2 ? 'code' : 'words' } : []))
}

const keysUnder = (parent?: string) =>
  new Set(frontmatterKeys.filter((key) => key.parent === parent).map(({ name }) => name))

const shortPath = (node: YamlScalar) =>
  mayBeSentence(node) ? node.value : node.value.replace(/^.*\/(?=.)/, '')

/** An artifact or a key link: the names of its files, and whatever it says in words or under a key that GSD lacks. */
function mustHave(parent: string, node: YamlNode): SummaryItem {
  if (node.kind !== 'map') return phrasesOf(node)
  const known = keysUnder(parent)
  const files: Phrase[][] = []
  const said: Phrase[][] = []
  for (const entry of node.entries) {
    const { key, value } = entry
    if (['path', 'from', 'to'].includes(key.value))
      files.push(isToken(value) ? [{ text: shortPath(value), look: 'code' }] : phrasesOf(value))
    else if (['provides', 'via', 'statement'].includes(key.value)) said.push(phrasesOf(value))
    else if (!known.has(key.value) || !onlyTokens(value) || mayBeSentence(value)) said.push(pair(entry))
  }
  const parts = [joined(files, ' → '), joined(said, ' · ')].filter((part) => part.length > 0)
  return joined(parts, ' ')
}

const mustHaveLabels = new Map([
  ['truths', 'Must be true'],
  ['prohibitions', 'Must not'],
  ['artifacts', 'Must exist'],
  ['key_links', 'Must link'],
])

function ids(word: string, node: YamlNode): Phrase[] {
  const named = scalarsOf(node).map(({ value }): Phrase[] => [{ text: value, look: 'id' }])
  return named.length > 0 ? [label(`${word} `), ...joined(named, ', ')] : []
}

const sole = (node: YamlNode) =>
  scalarsOf(node)
    .map(({ value }) => value)
    .join(', ')

/** How the summary words GSD's routine keys, in its order, when they hold only paths, ids and numbers. */
const gsdFacts = new Map<string, (node: YamlNode) => Phrase[]>([
  ['wave', (node) => [{ text: `Wave ${sole(node)}`, look: 'strong' }]],
  ['depends_on', (node) => ids('after', node)],
  ['requirements', (node) => ids('covers', node)],
  ['files_modified', (node) => [label(counted(scalarsOf(node).length, 'file'))]],
  ['type', (node) => (sole(node) === 'execute' ? [] : [label(sole(node))])],
  ['autonomous', (node) => (sole(node) === 'true' ? [] : [label(`autonomous: ${sole(node)}`)])],
  ['phase', () => []],
  ['plan', () => []],
])

/** A longer value gets a row of its own. */
const longestFact = 40

/**
 * The frontmatter in brief. It leaves out only short names (paths, ids and numbers) under keys that GSD defines:
 * every sentence, and every other key, is in it.
 */
export function summarise({ frontmatter, dialect }: Plan): FrontmatterSummary {
  const summary: FrontmatterSummary = { facts: [], rows: [] }
  const rest = new Map(frontmatter?.fields)
  if (dialect === 'gsd')
    for (const [name, word] of gsdFacts) {
      const node = rest.get(name)?.value
      if (!node || !onlyTokens(node)) continue
      const isSaid = name !== 'phase' && name !== 'plan' && name !== 'files_modified'
      if (isSaid || !mayBeSentence(node)) rest.delete(name)
      const phrases = word(node)
      if (phrases.length > 0) summary.facts.push(phrases)
    }
  for (const [name, entry] of rest) {
    const { value } = entry
    if (dialect === 'gsd' && name === 'must_haves' && value.kind === 'map')
      for (const { key, value: list } of value.entries) {
        const items = itemsOf(list).map((item) => mustHave(key.value, item))
        const known = mustHaveLabels.get(key.value)
        const minor = key.value === 'artifacts' || key.value === 'key_links'
        if (items.length > 0 || !known) summary.rows.push({ label: known ?? key.value, items, minor })
      }
    else if (onlyTokens(value) && sole(value).length <= longestFact) summary.facts.push(pair(entry))
    else if (value.kind === 'map') summary.rows.push({ label: name, items: value.entries.map(pair) })
    else if (onlyTokens(value))
      summary.rows.push({ label: name, items: [phrasesOf(value)], minor: dialect === 'gsd' })
    else summary.rows.push({ label: name, items: itemsOf(value).map(phrasesOf) })
  }
  return summary
}

/** Whether the frontmatter holds text that is in no key or value: a comment, an anchor, a repeated key or broken YAML. */
export function hasTextBesideFields(text: string, { range, fields, unreadable }: Frontmatter): boolean {
  const read: [from: number, to: number][] = []
  function visit(node: YamlNode) {
    const { from, to } = node.range
    if (node.kind === 'list') node.items.forEach(visit)
    else if (node.kind === 'map') node.entries.forEach(visitEntry)
    // A comment may follow the `|` or `>` that starts a block of text.
    else read.push([from + (/^[|>].*/.exec(text.slice(from, to))?.[0].length ?? 0), to])
  }
  function visitEntry({ key, value }: YamlEntry) {
    read.push([key.range.from, key.range.to])
    visit(value)
  }
  fields.forEach(visitEntry)
  read.sort(([a], [b]) => a - b).push([range.to, range.to])
  const isPunctuation = (gap: string) => /^[ \t\n:,[\]{}|>+-]*$/.test(gap)
  return (
    unreadable.size > 0 ||
    !read.every(([from], index) => isPunctuation(text.slice(read[index - 1]?.[1] ?? range.from, from)))
  )
}
