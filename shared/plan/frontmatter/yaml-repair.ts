import { linesIn } from '../lines'
import type { YamlEntry, YamlNode } from '../model'
import { replace, type Range, type TextChange } from '../text'
import { readYaml } from './yaml-reader'

/** Single quotes keep backslashes as they are, which is what the writer of a pattern means. */
export const quoteYaml = (value: string) => `'${value.replaceAll("'", "''")}'`

const linePrefix = /^([ \t]*)((?:- +)*)([\w.-]+:(?: +|$))?/
const doubleQuoted = /^"((?:[^"\\]|\\.)*)"$/
const quotedItems = /^"[^"\\]*"(?:, *"[^"\\]*")+$/

const reads = (source: string) => readYaml(source, { from: 0, to: source.length }).kind === 'read'

function requoted(value: string): string {
  const inner = doubleQuoted.exec(value)?.[1]
  if (inner !== undefined) return quoteYaml(inner.replace(/\\(["\\])/g, '$1'))
  if (quotedItems.test(value)) return `[${value}]`
  if (value.startsWith('[') && value.endsWith(']')) {
    const items = value.slice(1, -1).split(',')
    return `[${items.map((item) => requoted(item.trim().replace(/^'(.*)'$/, '$1'))).join(', ')}]`
  }
  return quoteYaml(/^(["']).*\1$/.test(value) ? value.slice(1, -1) : value)
}

/** Changes that make broken YAML readable, by quoting values and mending tabs and colons; none when that is not enough. */
export function repairYaml(text: string, range: Range): TextChange[] {
  const changes: TextChange[] = []
  const repaired: string[] = []
  let blockIndent = Infinity
  for (const { from, to } of linesIn(text, range)) {
    const written = text.slice(from, to).trimEnd()
    const line = written.replace(/^([a-z_]+)(?:： *|:(?=\S))/, '$1: ').trimEnd()
    const [prefix = '', indent = '', dashes = '', key = ''] = linePrefix.exec(line) ?? []
    const value = line.slice(prefix.length)
    let result = line
    if (line !== '' && indent.length <= blockIndent) {
      blockIndent = /^[|>][-+\d]*$/.test(value) ? indent.length + (key ? dashes.length : 0) : Infinity
      const suspect = (dashes || key) && blockIndent === Infinity && /^[^\p{L}\p{N}]|:/u.test(value)
      const broken = suspect && !/^[[{]$/.test(value) && !reads(`key: ${value}`)
      result = indent.replaceAll('\t', '  ') + dashes + key + (broken ? requoted(value) : value)
    }
    if (result !== written) changes.push(replace({ from, to: from + written.length }, result))
    repaired.push(result)
  }
  return changes.length > 0 && reads(repaired.join('\n')) ? changes : []
}

/** A private-use character. It is as long as a colon, so ranges hold. */
const hiddenColon = '\uE000'

/** Reads `content: Step 1: do it` as its writer meant it, by hiding the colons within values. */
export function readDespiteColons(text: string, range: Range): YamlEntry[] {
  const masked = text
    .slice(range.from, range.to)
    .replace(
      /^( *(?:- )?[\w-]+: )([\p{L}\p{N}].*)/gmu,
      (_, key: string, value: string) => key + value.replaceAll(':', hiddenColon),
    )
  const restore = (node: YamlNode): void => {
    if (node.kind === 'list') node.items.forEach(restore)
    else if (node.kind === 'map') for (const { value } of node.entries) restore(value)
    else node.value = node.value.replaceAll(hiddenColon, ':')
  }
  const reading = readYaml(text.slice(0, range.from) + masked, range)
  const entries = reading.kind === 'read' ? reading.entries : []
  restore({ kind: 'map', entries, range })
  return entries
}
