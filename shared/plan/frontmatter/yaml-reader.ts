import {
  Composer,
  isAlias,
  isCollection,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  Parser,
  type CST,
  type ParsedNode,
} from 'yaml'
import { limits } from '../limits'
import { lineEnd, located, trimmed } from '../lines'
import type { ReadProblem, YamlEntry, YamlNode } from '../model'
import type { Range } from '../text'

type YamlReading =
  | { kind: 'read'; entries: YamlEntry[]; anchors: Range[] }
  | { kind: 'failed'; problem: ReadProblem }

/** Reads the keys that `range` holds. Aliases are never expanded and no tag is resolved, so nothing runs. */
export function readYaml(text: string, range: Range): YamlReading {
  const source = text.slice(range.from, range.to)
  const place = (from: number, to: number) =>
    trimmed(text, { from: Math.min(range.from + from, range.to), to: Math.min(range.from + to, range.to) })
  const fail = (kind: ReadProblem['kind'], message: string, offset: number): YamlReading => ({
    kind: 'failed',
    problem: { kind, message, range: place(offset, lineEnd(source, offset)) },
  })

  const parser = new Parser()
  const tokens: CST.Token[] = []
  for (const lexeme of new Lexer().lex(source)) {
    for (const token of parser.next(lexeme)) tokens.push(token)
    // The stack also holds the document and the scalar being read.
    if (parser.stack.length > limits.yamlDepth + 2)
      return fail(
        'limit',
        `The frontmatter is nested more than ${limits.yamlDepth} deep. Flatten it.`,
        parser.offset,
      )
  }
  tokens.push(...parser.end())

  // The library's own check for repeated keys is quadratic.
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false, prettyErrors: false })
  const [first, second] = composer.compose(tokens, true, source.length)
  const error = first?.errors[0]
  if (error) return fail('yaml-syntax', error.message, Math.min(error.pos[0], source.trimEnd().length))
  if (second) return fail('yaml-syntax', 'A second YAML document starts here', second.range[0])

  const anchors: Range[] = []
  function convert(node: ParsedNode | null, emptyAt: number): YamlNode {
    const at = node ? place(node.range[0], node.range[1]) : { from: emptyAt, to: emptyAt }
    if (isAlias(node) || node?.anchor) anchors.push(at)
    // The library counts the comments below a block as part of it.
    const upTo = (last?: YamlNode) =>
      last && isCollection(node) && !node.flow ? { from: at.from, to: Math.max(at.from, last.range.to) } : at
    if (isSeq(node)) {
      const items = node.items.map((item) => convert(item, at.to))
      return { kind: 'list', range: upTo(items.at(-1)), items }
    }
    if (isMap(node)) {
      const entries = node.items.map((pair) => {
        const key = convert(pair.key, at.from)
        return {
          key: key.kind === 'scalar' ? { value: key.value, range: key.range } : located(text, key.range),
          value: convert(pair.value, key.range.to),
        }
      })
      return { kind: 'map', range: upTo(entries.at(-1)?.value), entries }
    }
    if (!isScalar(node)) return { kind: 'scalar', quoted: false, ...located(text, at) }
    return { kind: 'scalar', quoted: node.type !== 'PLAIN', value: node.source, range: at }
  }

  const root = convert(first?.contents ?? null, range.from)
  if (anchors.length > limits.yamlAliases)
    return fail(
      'limit',
      `The frontmatter has more than ${limits.yamlAliases} anchors and aliases. Write the values out.`,
      0,
    )
  if (root.kind === 'map') return { kind: 'read', entries: root.entries, anchors }
  if (root.kind === 'scalar' && root.value === '') return { kind: 'read', entries: [], anchors }
  return fail('yaml-syntax', 'Each field must be written as `key: value`', root.range.from - range.from)
}
