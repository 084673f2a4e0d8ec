import { headingsOf, readBlocks, tableRows, type Block } from '../../plan/markdown-blocks'
import type { Heading } from '../../plan/model'
import type { Range } from '../../plan/text'
import { cached } from '../cache'
import type { Neighbour, NeighbourKind, PhaseFacts } from '../facts'

export const outlineOf = cached(({ text }: Neighbour) => {
  const blocks = readBlocks(text)
  return { blocks, headings: headingsOf(blocks, text.length) }
})

export const blocksIn = (file: Neighbour, { from, to }: Range) =>
  outlineOf(file).blocks.filter((block) => block.from >= from && block.from < to)

export interface Section {
  heading: Heading
  blocks: Block[]
}

/** The first section whose heading matches. */
export function sectionNamed(file: Neighbour, title: RegExp): Section | undefined {
  const heading = outlineOf(file).headings.find((each) => title.test(each.title))
  return heading && { heading, blocks: blocksIn(file, { from: heading.range.to, to: heading.end }) }
}

/** The rows of the tables among the blocks, as look-ups by column title. */
export function recordsIn({ text }: Neighbour, blocks: readonly Block[] = []) {
  return blocks
    .filter((block) => block.kind === 'table')
    .flatMap((table) => {
      const [header = [], ...rows] = tableRows(text, table)
      return rows.map(
        (row) => (column: RegExp) => row[header.findIndex((title) => column.test(title.value))]?.value ?? '',
      )
    })
}

/** A reader of one kind of neighbour, which reads each version of the file once. */
export function neighbourReader<Value>(kind: NeighbourKind, read: (file: Neighbour) => Value) {
  const readOnce = cached(read)
  return (phase: PhaseFacts | undefined): Value | undefined => {
    const file = phase?.neighbour(kind)
    return file && readOnce(file)
  }
}
