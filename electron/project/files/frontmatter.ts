import matter from 'gray-matter'
import { parse, stringify } from 'yaml'
import { limits } from '#shared/plan/limits'
import { attempt } from './disk'

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

const yaml = {
  parse(source: string): object {
    if (source.length > limits.frontmatterBytes) return {}
    const data: unknown = parse(source, { schema: 'failsafe', uniqueKeys: false, logLevel: 'error' })
    return isRecord(data) ? data : {}
  },
  stringify: (data: object) =>
    stringify(data, { lineWidth: 0, version: '1.1', aliasDuplicateObjects: false }),
}

// gray-matter adds these to its own engines, one of which runs `---js` blocks as code, so each of its own
// is replaced. Passing options also turns off its cache, which keeps every text that it has seen.
const options = { engines: { yaml, json: yaml, javascript: yaml } }

/** A neighbour's frontmatter, with every scalar a string, and the text below it. Broken YAML gives no data. */
export function readFrontmatter(text: string): { data: Record<string, unknown>; body: string } {
  const file = attempt(() => matter({ content: text }, options))
  return file ? { data: file.data, body: file.content } : { data: {}, body: text }
}

/** A Markdown file with this frontmatter and body. */
export const writeFrontmatter = (data: Record<string, unknown>, body: string): string =>
  matter.stringify({ content: body }, data, options)
