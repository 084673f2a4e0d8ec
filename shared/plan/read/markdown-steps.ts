import { located, oneLine, wholeLines } from '../lines'
import { wrapperTag, type Block } from '../markdown/markdown-blocks'
import type { Field, Frontmatter, Step } from '../model'
import type { ParseState } from './parse-state'
import { isOrdered, leadIn, type Candidate } from '../markdown/step-families'
import { distinct, listedPaths, pathsIn, splitTarget } from '../markdown/step-files'
import type { Located, Range } from '../text'
import { entryOf } from '../frontmatter/yaml-nodes'

/** Whether a block that follows a step, and is not the next one, is still part of it. */
function continues({ block: first, lead }: Candidate, block: Block): boolean {
  if (first.kind === 'row') return false
  if (block.depth > first.depth) return true
  if (block.depth < first.depth || wrapperTag.test(block.head)) return false
  if (first.kind === 'heading') return block.kind !== 'heading' || block.level > first.level
  if (block.kind === 'heading' || block.kind === 'rule') return false
  const titled = lead.form === 'task' || lead.form === 'step' || lead.form === 'phase' || lead.bold
  if (first.kind === 'paragraph' && titled && lead.form !== 'bracket')
    return lead.form === 'phase' || leadIn(block).form !== 'phase'
  // Writers often leave a step's code and details unindented.
  if (block.kind === 'fence' || block.kind === 'code') return true
  if (first.kind === 'item' && lead.bold && lead.form === 'step')
    return block.kind !== 'item' || leadIn(block).mark === undefined
  return (first.kind === 'paragraph' || isOrdered(first)) && block.kind === 'item' && !isOrdered(block)
}

/** The outermost sub-steps among a step's blocks, of the most explicit kind that it has. */
function substepsIn(blocks: readonly Block[], parent: Block, start: number, end: number): Candidate[] {
  let best: Candidate[] = []
  let bestRank = 0
  for (let index = start; index < end; index++) {
    const block = blocks[index]
    if (!block?.head || block.depth > parent.depth + (parent.kind === 'item' ? 1 : 0)) continue
    const lead = leadIn(block)
    const named = lead.label !== '' && (block.kind !== 'paragraph' || lead.bold)
    const rank =
      block.kind === 'heading'
        ? named
          ? 9 - block.level / 2
          : 0
        : lead.mark !== undefined
          ? 3
          : named
            ? 2
            : isOrdered(block)
              ? 1
              : 0
    if (rank > bestRank) [best, bestRank] = [[], rank]
    if (rank > 0 && rank === bestRank) best.push({ index, block, lead })
  }
  return best
}

const fieldLabel = /^(?:\*\*|_)?(\p{L}[\p{L} ()_-]{1,24}?)(?:\*\*)?[:：](?:\*\*)?/u
const filesLabel =
  /^(?:(?:new |target |affected )?files?|modify|create|edit|update|delete|test|path|файлы?|(?:対象|変更)?ファイル|(?:修改|涉及)?文件|arquivos?|archivos?)(?:$|[ (])/i
const fieldNames: [RegExp, string][] = [
  [/^(?:verif(?:y|ication)|validation|проверка|検証|確認|验证)$/i, 'verify'],
  [/^(?:done(?: when)?|готово|完了条件)$/i, 'done'],
  [/^acceptance(?:[ _]criteria)?$/i, 'acceptance_criteria'],
  [/^action$/i, 'action'],
  [/^requirements$/i, 'requirements'],
]

/** Reads `**Files:** …` and `Verify: …` lines. The list below a label that stands alone belongs to it. */
function details(text: string, blocks: readonly Block[], start: number, end: number) {
  const files: Located[] = []
  const fields: Field[] = []
  for (let index = start; index < end; index++) {
    const block = blocks[index]
    if (!block || block.kind === 'heading' || !/[:：]/.test(block.head)) continue
    let from = block.headFrom
    for (const line of block.head.split('\n')) {
      const content = line.trimStart()
      const match = fieldLabel.exec(content)
      let to = from + line.length
      from = to + 1
      if (!match) continue
      const label = match[1] ?? ''
      const name = fieldNames.find(([pattern]) => pattern.test(label))?.[1]
      if (!name && !filesLabel.test(label)) continue
      const valueFrom = to - content.length + match[0].length
      if (valueFrom >= block.headFrom + block.head.trimEnd().length)
        for (
          let next = blocks[index + 1];
          index + 1 < end && next && isListedBelow(block, next);
          next = blocks[++index + 1]
        )
          to = Math.max(to, next.to)
      if (name)
        fields.push({
          name,
          ...located(text, {
            from: valueFrom,
            to: content.startsWith('_') && text[to - 1] === '_' ? to - 1 : to,
          }),
        })
      else for (const path of pathsIn(text.slice(valueFrom, to), valueFrom)) files.push(path)
    }
  }
  return { files, fields }
}

const isListedBelow = (label: Block, block: Block) =>
  label.kind === 'item'
    ? block.depth > label.depth
    : block.depth >= label.depth &&
      (block.kind === 'fence' || (block.kind === 'item' && leadIn(block).mark === undefined))

function buildStep(
  state: ParseState,
  candidate: Candidate,
  number: number,
  limit: number,
  nested: boolean,
): Step {
  const { text } = state
  const blocks = state.blocks()
  const { block, lead, index } = candidate
  let end = index + 1
  let to = block.to
  for (let next = blocks[end]; end < limit && next && continues(candidate, next); next = blocks[++end])
    // A rule between two steps belongs to neither.
    if (next.kind !== 'rule') to = Math.max(to, next.to)

  const range = wholeLines(text, { from: block.from, to })
  // A row is read by its table's header, which may have changed.
  const isRow = block.kind === 'row'
  const earlier = nested || isRow ? undefined : state.earlierStep(range, number, candidate.group)
  if (earlier) return earlier

  const titleRange = { from: block.headFrom + lead.title.from, to: block.headFrom + lead.title.to }
  const written = block.head.slice(lead.title.from, lead.end)
  const { files, fields } = details(text, blocks, index + (block.head.includes('\n') ? 0 : 1), end)
  const arrow = lead.form === 'bracket' && !isRow ? splitTarget(written) : undefined
  let named = isRow
    ? pathsIn(block.head, block.headFrom)
    : pathsIn(written, titleRange.from, lead.form === 'file')
  if (named.length > 0 && files.length > 0) {
    // A title often gives only the name of a file whose path is listed below it.
    const names = new Set(files.map(({ value }) => value.slice(value.lastIndexOf('/') + 1)))
    named = named.filter(({ value }) => !names.has(value))
  }
  if (arrow) {
    const target = located(text, { from: titleRange.from + arrow.targetFrom, to: block.headFrom + lead.end })
    fields.unshift({ name: 'target', ...target })
    const listed = listedPaths(text, target.range).filter(({ value }) => /[./]|file$/.test(value))
    if (listed.length > 0) named = listed
    titleRange.to = Math.min(titleRange.to, titleRange.from + arrow.titleLength)
  }
  const labelFrom = isOrdered(block) ? block.from : block.headFrom + lead.labelFrom
  const label = isOrdered(block) ? block.marker.slice(0, -1) : lead.label
  const substeps = nested ? [] : buildSteps(state, substepsIn(blocks, block, index + 1, end), end)
  return {
    number,
    title: oneLine(text.slice(titleRange.from, titleRange.to)),
    titleRange,
    range,
    type: lead.form === 'file' ? lead.word.toLowerCase() : undefined,
    pauses: false,
    done:
      lead.done || (lead.mark === undefined && substeps.length > 0 && substeps.every((step) => step.done)),
    group: candidate.group,
    files: distinct([...named, ...files, ...substeps.flatMap((step) => step.files)]),
    fields,
    substeps,
    label: label ? { value: label, range: { from: labelFrom, to: labelFrom + label.length } } : undefined,
    tag: undefined,
  }
}

/** With `end`, they are the sub-steps of a step that ends at that block. */
export const buildSteps = (state: ParseState, members: readonly Candidate[], end?: number): Step[] =>
  members.map((member, at) =>
    buildStep(
      state,
      member,
      at + 1,
      members[at + 1]?.index ?? end ?? state.blocks().length,
      end !== undefined,
    ),
  )

/** Cursor keeps a plan's steps in its frontmatter. */
export function todoSteps(text: string, frontmatter?: Frontmatter): Step[] {
  const todos = frontmatter?.fields.get('todos')?.value
  if (todos?.kind !== 'list') return []
  const steps: Step[] = []
  for (const item of todos.items) {
    const content = item.kind === 'map' ? entryOf(item, 'content') : item
    if (content?.kind !== 'scalar') continue
    const status = entryOf(item, 'status')
    steps.push({
      number: steps.length + 1,
      title: oneLine(content.value),
      titleRange: content.range,
      range: wholeLines(text, withDash(text, todos.range, item.range)),
      pauses: false,
      done: status?.kind === 'scalar' && /^(?:completed?|done)$/.test(status.value),
      files: distinct(pathsIn(text.slice(content.range.from, content.range.to), content.range.from)),
      fields: [],
      substeps: [],
    })
  }
  return steps
}

const withDash = (text: string, list: Range, item: Range): Range =>
  text[list.from] === '-' ? { from: text.lastIndexOf('-', item.from - 1), to: item.to } : item
