import { readBlocks, tableRows, type Block } from '../../plan/markdown/markdown-blocks'
import type { Neighbour, PhaseFacts } from '../facts'
import { anyDecisionId, citationKey, decisionId } from '../gsd/citations'
import { headingsIn, neighbourReader } from './outline'
import type { Defined } from './requirements'

export interface Decision extends Defined {
  /** Plans must take it up: it is not left to the agent's discretion, nor tagged as information. */
  tracked: boolean
  /** GSD's own gate can parse the way that it is written. */
  parsable: boolean
}

/** The inside of a tag that opens a line, or else the sections with a matching heading. */
function blocksOf(file: Neighbour, tag: string, title: RegExp): Block[] {
  const { text } = file
  const open = new RegExp(`^[ \\t]*<${tag}>`, 'm').exec(text)
  if (open) {
    const close = text.indexOf(`</${tag}>`, open.index)
    return readBlocks(text, open.index + open[0].length, close === -1 ? text.length : close)
  }
  let done = 0
  return headingsIn(file).flatMap(({ title: written, range, end, level }) => {
    if (level === 1 || range.from < done || !title.test(written)) return []
    done = end
    return readBlocks(text, range.from, end)
  })
}

const openerOf = (id: string) =>
  new RegExp(String.raw`^(?:\[.\] )?[*\x60]*(${id})(?![\w/-]|\.\.)[*\x60]*( ?\[[^\]\n]*\])?[\s:：—–.*-]*`)

const usualOpener = openerOf(decisionId)
/** An id of another form needs its colon or dash, since `UTF-8` may open a sentence too. */
const otherOpener = openerOf(String.raw`${anyDecisionId}(?=[*\x60]*(?: ?\[[^\]\n]*\])?(?:[:：]| [—–-] ))`)

function decisionsIn(file: Neighbour, blocks: Block[], opener: RegExp): Map<string, Decision> {
  const decisions = new Map<string, Decision>()
  let exemptBelow = 0
  blocks.forEach((block, index) => {
    if (block.kind === 'heading' && (!exemptBelow || block.level <= exemptBelow))
      exemptBelow =
        /discretion|deferred|裁量|усмотрени/i.test(block.head) && !opener.test(block.head) ? block.level : 0
    const end = block.kind === 'heading' ? (blocks[index + 1] ?? block).to : block.to
    const candidates =
      block.kind === 'table'
        ? tableRows(file.text, block).map((row) => ({
            written: row.map((cell) => cell.value).join(' '),
            at: row[0]?.range.from ?? block.from,
          }))
        : [{ written: block.head && file.text.slice(block.headFrom, end), at: block.from }]
    for (const { written, at } of candidates) {
      const [lead, id, tags = ''] = opener.exec(written) ?? []
      // An id that opens a nested bullet or a paragraph with no colon refers to a decision, and defines none.
      const refers = (block.depth > 0 || block.kind === 'paragraph') && !/[:：—]/.test(lead ?? '')
      if (!lead || !id || refers || decisions.has(citationKey(id))) continue
      decisions.set(citationKey(id), {
        id,
        at,
        text: written.slice(lead.length).replaceAll('**', '').trim(),
        tracked: !exemptBelow && !/informational|folded|deferred/i.test(tags),
        parsable: block.marker === '-' && /^\*\*D\d*-[^*：]*[:—–]/.test(written.replace(/`[^`]*`/g, '')),
      })
    }
  })
  return decisions
}

/** Each idea's title: its bold lead, or else its first clause. */
function deferredIn(file: Neighbour): string[] {
  const blocks = blocksOf(file, 'deferred', /deferred|отложен|延期/i)
  const reviewed = blocks.findIndex((block) => block.kind === 'heading' && /reviewed todos/i.test(block.head))
  return blocks
    .slice(0, reviewed === -1 ? undefined : reviewed)
    .flatMap((block, index) => {
      if (block.kind === 'table')
        return tableRows(file.text, block)
          .slice(1)
          .map((row) => row[0]?.value ?? '')
      // A heading with a list under it is a category.
      if (block.kind === 'heading')
        return block.level > 2 && blocks[index + 1]?.kind === 'paragraph' ? block.head : []
      if (block.kind !== 'paragraph') return block.kind === 'item' && block.depth === 0 ? block.head : []
      return /^.{3,80}?(?= (?:is|are) (?:deferred|out of scope|postponed))/.exec(block.head)?.[0] ?? []
    })
    .filter((head) => !/^\W*(?:none|no|nothing)\b/i.test(head))
    .map(
      (head) =>
        /^\*\*([^*]+)\*\*/.exec(head)?.[1] ??
        head.split(/ [—–-] |[:;(→]|\.(?:\s|$)| (?:is|are|belongs?) /, 1)[0] ??
        '',
    )
    .map((title) => title.replace(/\(.*/s, '').trim())
}

export const contextOf = neighbourReader('context', (file) => {
  const blocks = blocksOf(file, 'decisions', /decis|решени|決定|决策|决定/i)
  const usual = decisionsIn(file, blocks, usualOpener)
  // Beside `D-01`, an id of another form is more often a requirement's.
  const others = [...decisionsIn(file, blocks, otherOpener)].filter(
    ([, { id }], _, all) => /^(?:DEC|DECISION|DD|ADR)-/.test(id) || (!usual.size && all.length > 1),
  )
  const decisions = new Map([...usual, ...others.filter(([key]) => !usual.has(key))])
  const tracked = [...decisions.values()].filter((decision) => decision.tracked)
  return { file, decisions, tracked, deferred: deferredIn(file) }
})

export const trackedDecisions = (phase?: PhaseFacts) => contextOf(phase)?.tracked ?? []
