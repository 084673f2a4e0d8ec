import type { YamlEntry, YamlNode, YamlScalar } from './model'
import type { Range } from './text'

const key = /([A-Za-z_][\w-]{0,99}):(?: +|(?=\n))/y
const quoted = String.raw`"(?:[^"\\\n]|\\["\\])*"|'(?:[^'\n]|'')*'`
const opening = String.raw`[^\s\-?:,[\]{}#&*!|>'"%@\x60]`
const inBlock = new RegExp(String.raw`${quoted}|${opening}(?:[^\s:]|:(?=\S)| +(?=[^\s#:]))*`, 'y')
const inFlow = new RegExp(String.raw`${quoted}|${opening}(?:[^\s:,[\]{}]| +(?=[^\s#:,[\]{}]))*`, 'y')
const lineRest = /(?: +#.*| *)\n(?: *(?:#.*)?\n)* */y
const deepest = 8

/**
 * Reads the YAML that nearly all plans use (nested keys and lists, values on one line) many times faster than
 * the library. On anything else it gives up and returns undefined, so it never has an error to explain.
 */
export function readPlainYaml(text: string, range: Range): YamlEntry[] | undefined {
  const source = `\n${text.slice(range.from, range.to)}`
  if (/[^\P{Cc}\n]|[\u2028\u2029\ufeff]/u.test(source)) return undefined
  const span = (from: number, to: number) => ({ from: range.from + from - 1, to: range.from + to - 1 })
  let at = 0
  /** Where `at` stands on its line, after `nextLine`; -1 at the end. */
  let column = 0

  function take(pattern: RegExp) {
    pattern.lastIndex = at
    const match = pattern.exec(source)
    if (match) at = pattern.lastIndex
    return match
  }

  function nextLine(): boolean {
    if (!take(lineRest)) return false
    column = at === source.length ? -1 : at - source.lastIndexOf('\n', at - 1) - 1
    return true
  }

  function scalar(pattern: RegExp): YamlScalar | undefined {
    const from = at
    const written = take(pattern)?.[0]
    if (written === undefined) return undefined
    const quote = written[0] === '"' || written[0] === "'" ? written[0] : ''
    const value = !quote
      ? written
      : quote === '"'
        ? written.slice(1, -1).replace(/\\(.)/g, '$1')
        : written.slice(1, -1).replaceAll("''", "'")
    return { kind: 'scalar', quoted: quote !== '', value, range: span(from, at) }
  }

  function flowList(): YamlNode | undefined {
    const from = at
    const items: YamlNode[] = []
    take(/\[ */y)
    while (source[at] !== ']') {
      const item = scalar(inFlow)
      if (!item || !take(/ *(?:, *|(?=\]))/y)) return undefined
      items.push(item)
    }
    return { kind: 'list', items, range: span(from, ++at) }
  }

  function inline(): YamlNode | undefined {
    const node = source[at] === '[' ? flowList() : scalar(inBlock)
    return node && nextLine() ? node : undefined
  }

  function list(indent: number, depth: number): YamlNode | undefined {
    const { from } = span(at, at)
    const items: YamlNode[] = []
    while (column === indent && source.startsWith('- ', at)) {
      column += take(/- +/y)?.[0].length ?? 0
      key.lastIndex = at
      const item = key.test(source) ? map(column, depth + 1) : inline()
      if (!item) return undefined
      items.push(item)
    }
    return column > indent
      ? undefined
      : { kind: 'list', items, range: { from, to: items.at(-1)?.range.to ?? from } }
  }

  function map(indent: number, depth: number): YamlNode | undefined {
    const { from } = span(at, at)
    const entries: YamlEntry[] = []
    while (column === indent) {
      const start = at
      const name = take(key)?.[1]
      if (name === undefined || depth > deepest) return undefined
      let value: YamlNode | undefined
      if (source[at] !== '\n') value = inline()
      else if (nextLine() && column >= indent && source.startsWith('- ', at)) value = list(column, depth + 1)
      else if (column > indent) value = map(column, depth + 1)
      if (!value) return undefined
      entries.push({ key: { value: name, range: span(start, start + name.length) }, value })
    }
    return column > indent
      ? undefined
      : { kind: 'map', entries, range: { from, to: entries.at(-1)?.value.range.to ?? from } }
  }

  const root = nextLine() ? map(0, 0) : undefined
  return root?.kind === 'map' ? root.entries : undefined
}
