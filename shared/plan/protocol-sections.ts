import { letters, located, oneLine } from './lines'
import type { Block } from './markdown-blocks'
import type { Field, ProtocolSections } from './model'
import type { Located, Range } from './text'

const sectionName = (names: string) =>
  new RegExp(`^[^${letters}\u3040-\u9fff]{0,12}(?:${names})(?![${letters}])`, 'i')
const killName = 'kill[ -]?(?:conditions?|criteria)|услови[ея] (?:провала|остановки|отмены)|中止条件|终止条件'
const sectionNames = {
  kill: sectionName(killName),
  boundaries: sectionName(
    "(?:что )?не входит|границы|вне (?:плана|рамок)|out[ -]of[ -]scope|not (?:in scope|included|in (?:this|the) plan)|non-?goals|boundaries|what(?: is|['’]s| we['’]re| we are) not|対象外|スコープ外|非目标|不包含",
  ),
  risks: sectionName('риски|(?:known |key |potential )?risks|リスク|风险'),
}
const killLine = new RegExp(`^\\**(?:${killName})\\**[:：]\\**`, 'i')

const headerField = (names: string) =>
  new RegExp(`(?:^|[|｜\\n])[\\s*]{0,8}(?:${names})\\**\\s?[:：][\\s*]{0,8}([^|｜\\n]*)`, 'id')
const filesField = headerField('файлы|файлов|files')
const riskField = headerField('риск|risk(?: level)?')
const timeField = headerField('время|time|estimate')
const riskLevels: [RegExp, string][] = [
  [/^(?:high|высок[а-я]*)/i, 'HIGH'],
  [/^(?:med(?:ium)?|средн[а-я]*)/i, 'MEDIUM'],
  [/^(?:low|низк[а-я]*)/i, 'LOW'],
]

function fieldIn(text: string, blocks: readonly Block[], pattern: RegExp): Located | undefined {
  for (const block of blocks) {
    const [from, to] = pattern.exec(block.head)?.indices?.[1] ?? []
    if (from !== undefined && to !== undefined)
      return located(text, { from: block.headFrom + from, to: block.headFrom + to })
  }
  return undefined
}

/** The part of a field that a pattern matches, under another value. */
function part(field: Located, match: RegExpExecArray, value: string): Located {
  const from = field.range.from + match.index
  return { value, range: { from, to: from + match[0].length } }
}

function readHeader(
  text: string,
  blocks: readonly Block[],
): Pick<ProtocolSections, 'fileCount' | 'risk' | 'time'> {
  const end = blocks.findIndex((block, index) => index > 12 || (index > 0 && block.level > 1))
  const header = end === -1 ? blocks : blocks.slice(0, end)
  const files = fieldIn(text, header, filesField)
  const count = files && /(?<=^[~≈]?)[0-9０-９]+(?![\w./-])/.exec(files.value)
  let risk = fieldIn(text, header, riskField)
  for (const [pattern, level] of riskLevels) {
    // The template's own "LOW/MEDIUM/HIGH" is no choice.
    const match = risk && !risk.value.includes('/') && pattern.exec(risk.value)
    if (risk && match) risk = part(risk, match, level)
  }
  return {
    fileCount: files && count ? part(files, count, count[0].normalize('NFKC')) : undefined,
    risk,
    time: fieldIn(text, header, timeField),
  }
}

function sectionBlocks(
  blocks: readonly Block[],
  name: RegExp,
): { heading: Block; body: Block[] } | undefined {
  const start = blocks.findIndex((block) => block.level > 0 && block.depth === 0 && name.test(block.head))
  const heading = blocks[start]
  if (!heading) return undefined
  const body: Block[] = []
  for (let index = start + 1; index < blocks.length; index++) {
    const block = blocks[index]
    if (!block || (block.level > 0 && block.level <= heading.level) || /^\[\d+\]/.test(block.head)) break
    if (block.depth === 0 && block.kind !== 'rule' && block.kind !== 'comment') body.push(block)
  }
  return { heading, body }
}

const entriesUnder = (text: string, blocks: readonly Block[], name: RegExp): Located[] =>
  (sectionBlocks(blocks, name)?.body ?? []).map((block) =>
    located(text, { from: block.headFrom, to: block.to }),
  )

/** Where a kill condition is or would be written: its text, or else the heading that waits for it. */
export function findKillCondition(
  text: string,
  blocks: readonly Block[],
): { statement?: Range; heading?: Range } {
  const section = sectionBlocks(blocks, sectionNames.kill)
  const block = section?.heading ?? blocks.find(({ head }) => killLine.test(head))
  if (!block) return {}
  const inline = killLine.exec(block.head)?.[0].length
  if (inline && inline < block.head.length)
    return {
      statement: located(text, { from: block.headFrom + inline, to: block.headFrom + block.head.length })
        .range,
    }
  const first = section?.body[0]
  if (!first || /^<\/?[a-z]/.test(first.head)) return { heading: section?.heading }
  // The template's reminder in italics is not part of the condition.
  const [lead = '', statement = ''] =
    /^(?:>[ \t]*)?([^]*?)(?=\n> ?[*_]\(|$)/.exec(text.slice(first.headFrom, first.to)) ?? []
  const to = first.headFrom + lead.length
  return { statement: located(text, { from: to - statement.length, to }).range }
}

export function killCondition(text: string, blocks: readonly Block[]): Located | undefined {
  const range = findKillCondition(text, blocks).statement
  if (!range) return undefined
  const value = oneLine(text.slice(range.from, range.to).replace(/\n\s?>/g, ' ')).replace(
    /^["“«](.*)["”»]$/,
    '$1',
  )
  // A blank left from the template states nothing.
  return /\p{L}/u.test(value) && !/(?:если|if) _{3}/.test(value) ? { value, range } : undefined
}

export const readProtocolSections = (text: string, blocks: readonly Block[]): ProtocolSections => ({
  ...readHeader(text, blocks),
  killCondition: killCondition(text, blocks),
  boundaries: entriesUnder(text, blocks, sectionNames.boundaries),
  risks: entriesUnder(text, blocks, sectionNames.risks),
})

export function protocolOverview(sections: Partial<ProtocolSections>): Field[] {
  const named = {
    file_count: sections.fileCount,
    risk: sections.risk,
    time: sections.time,
    kill_condition: sections.killCondition,
  }
  return [
    ...Object.entries(named).flatMap(([name, field]) => (field ? [{ name, ...field }] : [])),
    ...(sections.boundaries ?? []).map((field) => ({ name: 'boundaries', ...field })),
    ...(sections.risks ?? []).map((field) => ({ name: 'risks', ...field })),
  ]
}
