import { located, oneLine } from '../lines'
import type { Block } from './markdown-blocks'
import type { Field, ProtocolSections } from '../model'
import { sectionHeaded, sectionLabelled, type ProtocolSection } from './protocol-labels'
import { leadIn } from './step-families'
import type { Located, Range } from '../text'

const headerNames = { files: 'файлы|файлов|files', risk: 'риск|risk(?: level)?', time: 'время|time|estimate' }
const labelOf = (names: string) => `[\\s*>]{0,8}(?:${names})\\*{0,2}\\s?[:：]`
const anyLabel = labelOf(Object.values(headerNames).join('|'))
/** These part two fields only where one has begun: in a sentence, ", risk: low" is no header. */
const comma = '[,，;；·•—–/]'
const headerField = (names: string) =>
  new RegExp(
    `(?:^|[|｜\\n]|${comma}(?<=${anyLabel}.{1,80}))${labelOf(names)}[ \\t*]{0,8}((?:(?!${comma}${anyLabel})[^|｜\\n]){0,200})`,
    'id',
  )
const filesField = headerField(headerNames.files)
const riskField = headerField(headerNames.risk)
const timeField = headerField(headerNames.time)
const riskLevel = /(?<=^\P{L}{0,6})(?:(high|высок[а-я]*)|(med(?:ium)?|средн[а-я]*)|low|низк[а-я]*)/iu

/** A quote has no head, but may hold a header or a label all the same. */
const wordsOf = (text: string, block: Block) =>
  block.kind === 'quote' ? text.slice(block.from, block.to) : block.head

function fieldIn(text: string, blocks: readonly Block[], pattern: RegExp): Located | undefined {
  for (const block of blocks) {
    const [from, to] = pattern.exec(wordsOf(text, block).slice(0, 2000))?.indices?.[1] ?? []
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

/** The text keeps its length, so ranges hold. */
const halfWidth = (value: string) => value.replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))

function readHeader(
  text: string,
  blocks: readonly Block[],
): Pick<ProtocolSections, 'fileCount' | 'risk' | 'time'> {
  const opening = blocks.slice(0, 13)
  const title = opening.findIndex(({ level }) => level > 0)
  const titled = title === 0 || /^(?:plan|план)/i.test(opening[title]?.head ?? '')
  const end = opening.findIndex(({ level }, index) => level > 1 && !(titled && index === title))
  const header = end === -1 ? opening : opening.slice(0, end)
  const files = fieldIn(text, header, filesField)
  const count = files && /(?<=^[~≈]?)\d+(?![\w./-])/.exec(halfWidth(files.value))
  const risk = fieldIn(text, header, riskField)
  // The template's own "LOW/MEDIUM/HIGH" is no choice.
  const level = risk && !/^\w+\/\w+\//.test(risk.value) && riskLevel.exec(halfWidth(risk.value))
  return {
    fileCount: files && count ? part(files, count, count[0]) : undefined,
    risk: risk && level ? part(risk, level, level[1] ? 'HIGH' : level[2] ? 'MEDIUM' : 'LOW') : risk,
    time: fieldIn(text, header, timeField),
  }
}

/** The section that a block opens, by a heading or by a label. */
function opens(text: string, block: Block): ProtocolSection | '' {
  if (block.level > 0) return (block.section ??= (block.depth === 0 && sectionHeaded(block.head)) || '')
  return (block.section ??= sectionLabelled(wordsOf(text, block))?.section ?? '')
}

interface Section {
  opener: Block
  /** What follows the label in its own block. */
  inline?: Range
  body: Block[]
}

/** A heading is preferred to a label, which may belong to one step. */
function findSection(text: string, blocks: readonly Block[], name: ProtocolSection): Section | undefined {
  let start = -1
  for (let index = 0, block = blocks[0]; block; block = blocks[++index]) {
    if (opens(text, block) !== name) continue
    if (block.level > 0 || (start === -1 && (name === 'kill' || block.kind !== 'item'))) start = index
    if (block.level > 0) break
  }
  const opener = blocks[start]
  if (!opener) return undefined
  const body: Block[] = []
  for (let index = start + 1; index < blocks.length; index++) {
    const block = blocks[index]
    if (!block || leadIn(block).form === 'bracket') break
    if (block.level > 0 ? block.level <= (opener.level || 6) : block.kind !== 'item' && opens(text, block))
      break
    if (block.depth === 0 && block.kind !== 'rule' && block.kind !== 'comment') body.push(block)
  }
  const words = wordsOf(text, opener)
  const label = sectionLabelled(words)?.length ?? words.length
  const { value, range } = located(text, {
    from: opener.headFrom + label,
    to: opener.headFrom + words.length,
  })
  return { opener, body, inline: value === '' ? undefined : range }
}

/** A blank left from the template, or a word that only fills its place. */
const isBlank = (value: string) =>
  !/\p{L}/u.test(value) || /^<[^<>]*>$|^(?:tbd|todo)\.?$|(?:если|if)[\s,:]*(?:\\?_){3}/i.test(value)

function entriesUnder(text: string, blocks: readonly Block[], name: ProtocolSection): Located[] {
  const { opener, inline, body = [] } = findSection(text, blocks, name) ?? {}
  // What follows a list is the reply going on; and a label heads only one block or list.
  const afterList = body.findIndex(({ kind }, index) => kind !== 'item' && (index > 0 || inline))
  const trailing = body.findLastIndex(({ kind }) => kind === 'item') + 1
  const end = opener?.level ? (body[trailing]?.kind === 'paragraph' && trailing) || -1 : afterList
  const ranges = (end === -1 ? body : body.slice(0, end)).map(({ headFrom, to }) => ({ from: headFrom, to }))
  return [...(inline ? [inline] : []), ...ranges]
    .map((range) => located(text, range))
    .filter(({ value }) => !isBlank(value))
}

/** Where a kill condition is or would be written: its text, or else the heading that waits for it. */
export function findKillCondition(
  text: string,
  blocks: readonly Block[],
): { statement?: Range; heading?: Range } {
  const section = findSection(text, blocks, 'kill')
  if (!section) return {}
  const [first] = section.body
  const holder =
    section.inline ??
    (first && !/^<\/?[a-z_]+>$/m.test(first.head.slice(0, 40))
      ? { from: first.headFrom, to: first.to }
      : undefined)
  if (!holder) return { heading: section.opener }
  const source = text.slice(holder.from, holder.to)
  const lead = /^>[ \t]*/.exec(source)?.[0].length ?? 0
  // The template's reminder in italics is not part of the condition.
  const reminder = source.search(/\n(?:> ?\n)?> ?[*_]\(/)
  const to = reminder === -1 ? holder.to : holder.from + reminder
  return { statement: located(text, { from: Math.min(holder.from + lead, to), to }).range }
}

const statesNoCondition =
  /^(?:n\/a|none|not (?:needed|required|applicable)|нет|не (?:требуется|нужно))\.?$|^[*_]\(.*\)[*_]$|(?:если|if)[\s,:]*(?:\.{3}|…|<[^<>]*>)\.?$/i

export function killCondition(text: string, blocks: readonly Block[]): Located | undefined {
  const range = findKillCondition(text, blocks).statement
  if (!range) return undefined
  const value = oneLine(text.slice(range.from, range.to).replace(/\n\s?>/g, ' ')).replace(
    /^["“«](.*)["”»]$/,
    '$1',
  )
  return isBlank(value) || statesNoCondition.test(value) ? undefined : { value, range }
}

export const readProtocolSections = (text: string, blocks: readonly Block[]): ProtocolSections => ({
  ...readHeader(text, blocks),
  killCondition: killCondition(text, blocks),
  boundaries: entriesUnder(text, blocks, 'boundaries'),
  risks: entriesUnder(text, blocks, 'risks'),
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
