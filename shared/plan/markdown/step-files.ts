import { letters, located } from '../lines'
import type { Located, Range } from '../text'

const extensions =
  'tsx?|[cm]?jsx?|[cm]ts|json[cl5]?|ya?ml|toml|mdx?|txt|py|pyi|rb|go|rs|java|kts?|swift|cs|csproj|cpp|cc|hpp|[ch]|php|exs?|heex|' +
  'sh|ps1|sql|html?|s?css|less|vue|svelte|astro|xml|ini|cfg|conf|lock|proto|prisma|graphql|gradle|dart|lua|R|Rmd|tf|svg|png|csv|http|ipynb'
const knownFile = new RegExp(
  `(?:[\\w\\])*-]\\.(?:${extensions})|(?:^|/)(?:Makefile|Dockerfile|\\.env[.\\w]*|\\.\\w+(?:ignore|rc)))$`,
)
const product = /^(?:node|next|nuxt|vue|react|express|three|d3|chart|p5|nest)\.js$/i
const wordOf = (alphabet: string) => `[\\w${alphabet}@~$./*[(-][\\w${alphabet}@~$./*[\\]():+-]*`
/** CJK text puts no space around a path, so outside code a path is Latin or Cyrillic. */
const proseWord = new RegExp(`\`([^\`\\n]{1,300})\`|${wordOf(letters)}`, 'g')
const codeWord = new RegExp(wordOf(`${letters}\\u0300-\\u1FFF\\u3040-\\uD7FF`), 'g')
const fileUrl = /^file:\/\/(?:\/(?=[a-z]:))?/i
const lineSuffix = /(?::|#L)\d[\d,L:-]*$/

function isPath(value: string, inCode: boolean): boolean {
  if (/\s|:\/\/|[=<>"']|\(\)/.test(value) || (!inCode && product.test(value))) return false
  return knownFile.test(value) || (inCode && /^[^/].*\/(?:[^/.]+\.[a-z]\w{0,9})?$/.test(value))
}

/** Without the brackets, emphasis and full stop of the sentence around it. */
function unwrapped(value: string): string {
  const bare = value
    .replace(/^\*\*(?!\/)/, '')
    .replace(/[.:*]{1,4}$/, '')
    .replace(/^\[.*\]\(/, '(')
  if (bare.startsWith('(') && !bare.includes(')/')) return bare.slice(1).replace(/\)$/, '')
  return bare.includes('(') ? bare : bare.replace(/\)$/, '')
}

/**
 * The paths that a text names. A word is a path if it has a well-known extension or file name. In code, any extension
 * after a folder will do, as in `src/main.zig`. Code is what stands in backticks or, with `isCode`, the whole text.
 */
export function pathsIn(source: string, offset: number, isCode = false): Located[] {
  const paths: Located[] = []
  if (!/[./]\w|\/`|file/.test(source)) return paths
  for (const match of source.matchAll(isCode ? codeWord : proseWord)) {
    const inCode = isCode || match[1] !== undefined
    if (match[0].length > 302 || !/[./]|file/.test(match[0])) continue
    const value = (match[1] ?? unwrapped(match[0])).replace(fileUrl, '').replace(lineSuffix, '')
    if (!isPath(value, inCode)) continue
    const from = offset + match.index + match[0].lastIndexOf(value)
    paths.push({ value, range: { from, to: from + value.length } })
  }
  return paths
}

/** A remark in brackets follows a space; a bracket within a path, as in `app/(shop)/page.tsx`, does not. */
const remark =
  /(?<![^\s`>])\([^()]{0,300}\)(?!\/)|（[^（）]{0,300}）|<!--[^>]{0,300}-->|<\/?[a-z]+>|[ \t](?:[—–#]|--?)[ \t][^\n]*/g
const listItem = /(?:\{[^{}\n]{0,300}\}|[^,，、;\n]){1,1000}/g
const nothing = /^(?:none|n\/a|tbd|no|нет|なし|无|[-—–.*]+)$/i

/** The entries of a list of files: split at commas and line breaks, without bullets, backticks or remarks. */
export function listedPaths(text: string, range: Range): Located[] {
  const source = text
    .slice(range.from, range.to)
    .replace(/(?<=^|\n)[ \t]*[-*+] /g, (bullet) => '\n'.repeat(bullet.length))
    .replace(remark, (match) => '\n'.repeat(match.length))
  const paths: Located[] = []
  for (const match of source.matchAll(listItem)) {
    const from = range.from + match.index
    const item = located(text, { from, to: from + match[0].length })
    if (/[\s`]|^\*\*\w.*\*\*$/.test(item.value)) {
      const named = pathsIn(item.value, item.range.from)
      const quoted = /^`[^`]+`$/.test(item.value)
      if (named.length > 0 || !quoted) paths.push(...named)
      else paths.push(located(text, { from: item.range.from + 1, to: item.range.to - 1 }))
    } else if (item.value !== '' && !nothing.test(item.value)) paths.push(item)
  }
  return paths
}

export function distinct(paths: Located[]): Located[] {
  if (paths.length < 2) return paths
  const seen = new Set<string>()
  return paths.filter(({ value }) => !seen.has(value) && seen.add(value))
}

/** With no space on either side, `->` is an arrow only before a path: `node->next` is code. */
const arrows =
  /[→⟶➜➔⇒]|➡\ufe0f?|[－ー＝]＞|(?<=\s)(?:--?|[=—–])>|(?:--?|[—–])>(?=\s|$|[\w/-]{1,200}\.\w|_+$)|=>(?=\s)/g

/** The protocol's `action → file`. The last arrow counts, since the action may hold one too. */
export function splitTarget(title: string): { titleLength: number; targetFrom: number } | undefined {
  const masked = title.replace(/`[^`]*`/g, (code) => '_'.repeat(code.length))
  const arrow = [...masked.matchAll(arrows)].at(-1)
  if (!arrow) return undefined
  return {
    titleLength: title.slice(0, arrow.index).trimEnd().length,
    targetFrom: arrow.index + arrow[0].length,
  }
}
