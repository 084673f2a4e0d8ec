import { exceeds, limits } from '../limits'
import { lineEnd, located, skipSpaces } from '../lines'
import type { Frontmatter, ReadProblem, YamlEntry, YamlNode } from '../model'
import { insertAt, replace, type Range } from '../text'
import { readYaml } from './yaml-reader'
import { quoteYaml, readDespiteColons, repairYaml } from './yaml-repair'

export interface FrontmatterReading {
  frontmatter?: Frontmatter
  problems: ReadProblem[]
  /** Where the Markdown starts. */
  body: number
}

/** Finds the delimiters. Between two horizontal rules there is no `key:` line, and so no frontmatter. */
function delimit(text: string): { open: Range; close?: Range } | undefined {
  const first = text.search(/\S/)
  const afterComment = text.startsWith('<!--', first) ? text.indexOf('-->', first) + 3 : first
  const from = afterComment + text.slice(afterComment).search(/\S/)
  if (!text.startsWith('---', from)) return undefined
  const open = { from, to: lineEnd(text, from) }
  if (skipSpaces(text, from + 3) !== open.to) return undefined
  const at = text.indexOf('\n---', open.to)
  if (at === -1) return /^\n[\w-]+:/.test(text.slice(open.to, open.to + 80)) ? { open } : undefined
  const inside = text.slice(open.to, at)
  if (inside.trim() !== '' && !/\n[ \t]*["']?[\p{L}\p{N}_-]+["']? ?[:：]/u.test(inside)) return undefined
  return { open, close: { from: at + 1, to: lineEnd(text, at + 1) } }
}

export function readFrontmatter(text: string): FrontmatterReading {
  const found = delimit(text)
  if (!found) return { problems: [], body: 0 }
  const { open, close } = found
  if (!close) {
    const message = 'The frontmatter never ends. Add a line of `---` after its last field.'
    return { problems: [{ kind: 'frontmatter-delimiter', message, range: open }], body: open.to }
  }

  const problems: ReadProblem[] = []
  const comment = text.slice(0, open.from).trim()
  const tidied = replace({ from: 0, to: open.to }, '---')
  if (open.to !== 3)
    problems.push({
      kind: 'frontmatter-delimiter',
      message: `GSD sees no frontmatter when ${open.from > 0 ? 'anything comes before' : 'a space follows'} the opening \`---\`. Remove it.`,
      range: open,
      fix: comment
        ? { title: 'Move the comment below', changes: [tidied, insertAt(close.to, `\n${comment}`)] }
        : { title: 'Remove the blank space', changes: [tidied] },
    })
  const { entries, unreadable } = readFields(text, { from: open.to + 1, to: close.from }, problems)
  reportOddities(text, { kind: 'map', entries, range: open }, problems)
  const fields = new Map(entries.map((entry) => [entry.key.value, entry]))
  return {
    frontmatter: { range: { from: open.from, to: close.to }, fields, unreadable },
    problems,
    body: close.to,
  }
}

/** Each top-level key with the lines below it. */
function keyBlocks(text: string, range: Range): (Range & { key: string })[] {
  const starts = [
    ...text.slice(range.from, range.to).matchAll(/^["']?([\p{L}\p{N}_][^\s:："']*)["']? ?[:：]/gmu),
  ]
  return starts.map((match, index) => ({
    key: match[1] ?? '',
    from: range.from + match.index,
    to: range.from + (starts[index + 1]?.index ?? range.to - range.from),
  }))
}

function readFields(text: string, range: Range, problems: ReadProblem[]) {
  const entries: YamlEntry[] = []
  const unreadable = new Set<string>()
  if (exceeds(text.slice(range.from, range.to), limits.frontmatterBytes)) {
    const message = `The frontmatter is larger than ${limits.frontmatterBytes / 1024} KB. Move the long text into the plan's body.`
    problems.push({ kind: 'limit', message, range: { from: range.from, to: lineEnd(text, range.from) } })
    return { entries, unreadable }
  }

  const whole = readYaml(text, range)
  if (whole.kind === 'read') {
    const [anchor] = whole.anchors
    const message =
      'GSD refuses frontmatter with YAML anchors or aliases. Write the value out, or quote it if it is text.'
    if (anchor) problems.push({ kind: 'yaml-anchor', message, range: anchor })
    return { entries: whole.entries, unreadable }
  }
  if (whole.problem.kind === 'limit') {
    problems.push(whole.problem)
    return { entries, unreadable }
  }

  // Alone, a block shows its error at its own line, where the whole may blame a later one.
  let first: ReadProblem | undefined
  for (const block of keyBlocks(text, range)) {
    const part = readYaml(text, block)
    if (part.kind === 'read') entries.push(...part.entries)
    else {
      const recovered = readDespiteColons(text, block)
      entries.push(...recovered)
      if (recovered.length === 0) unreadable.add(block.key)
      // GSD repairs a colon in a top-level value, and nothing else.
      const value = recovered[0]?.value
      if (value?.kind === 'scalar')
        problems.push(ambiguous(text, value.range, 'YAML does not allow ": " in a value without quotes.'))
      else first ??= part.problem
    }
  }
  if (!first && problems.at(-1)?.kind === 'yaml-ambiguous') return { entries, unreadable }
  const problem = first ?? whole.problem
  const changes = repairYaml(text, range)
  problems.push({
    ...problem,
    message: `The frontmatter is not valid YAML: ${problem.message.replace(/\.$/, '')}. ${changes.length > 0 ? 'Write `key: value`, quote the value, and indent with spaces.' : 'Check the quotes and indentation here.'}`,
    fix: changes.length > 0 ? { title: 'Repair the YAML', changes } : undefined,
  })
  return { entries, unreadable }
}

const ambiguous = (text: string, range: Range, reason: string): ReadProblem => ({
  kind: 'yaml-ambiguous',
  message: `${reason} Put the text in quotes.`,
  range,
  fix: { title: 'Quote the text', changes: [replace(range, quoteYaml(text.slice(range.from, range.to)))] },
})

/** Valid YAML that does not say what its writer meant. A sentence that YAML split at a colon is rejoined. */
function reportOddities(text: string, node: YamlNode, problems: ReadProblem[]): void {
  if (node.kind === 'scalar') {
    // "# note" is a comment by intent; "#12" and "#fff" belong to the sentence.
    const { from, to } = node.range
    if (!node.quoted && node.value.includes(' ') && /^ #[^\s#]/.test(text.slice(to, to + 3))) {
      const { range } = located(text, { from, to: lineEnd(text, to) })
      problems.push(ambiguous(text, range, 'YAML drops everything from " #" on, as a comment.'))
    }
  } else if (node.kind === 'list') {
    for (const [index, item] of node.items.entries()) {
      if (!isSplitSentence(text, item)) reportOddities(text, item, problems)
      else {
        node.items[index] = { kind: 'scalar', quoted: false, ...located(text, item.range) }
        problems.push(
          ambiguous(text, item.range, 'YAML reads this item as a key and a value, because of its ": ".'),
        )
      }
    }
  } else {
    const seen = new Set<string>()
    for (const { key, value } of node.entries) {
      const message = `\`${key.value}\` is given twice, and only the last one counts. Remove or merge one.`
      if (seen.has(key.value)) problems.push({ kind: 'yaml-duplicate-key', message, range: key.range })
      seen.add(key.value)
      reportOddities(text, value, problems)
    }
  }
}

function isSplitSentence(text: string, item: YamlNode): boolean {
  const [entry, other] = item.kind === 'map' ? item.entries : []
  if (!entry || other || /^[a-z_]+$/.test(entry.key.value)) return false
  return !/^[{"']|\n/.test(text.slice(item.range.from, item.range.to))
}
