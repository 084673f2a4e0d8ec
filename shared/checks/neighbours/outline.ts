import { headingsOf, readBlocks, tableRows, type Block } from '../../plan/markdown/markdown-blocks'
import type { Heading } from '../../plan/model'
import { cached } from '../cache'
import type { Neighbour, NeighbourKind, PhaseFacts } from '../facts'

/** A skim for `#` headings. Neighbours are long and rules need a section or two, so only those are parsed. */
export const headingsIn = cached(({ text }: Neighbour): Heading[] => {
  const blocks: Block[] = []
  let fence: string | undefined
  for (const { 0: line, 1: mark = '', 2: rest = '', index: from } of text.matchAll(
    /^ {0,3}(`{3,}|~{3,}|#{1,6}(?=\s))(.*)/gm,
  )) {
    const head = rest.trim()
    if (fence) fence = mark.startsWith(fence) && !head ? undefined : fence
    else if (!mark.startsWith('#')) fence = head.includes('`') ? undefined : mark
    else
      blocks.push({
        kind: 'heading',
        from,
        to: from + line.length,
        level: mark.length,
        head,
        headFrom: from,
        depth: 0,
        marker: '',
      })
  }
  return headingsOf(blocks, text.length)
})

/** The first section whose heading matches. */
export function sectionNamed(
  file: Neighbour,
  title: RegExp,
): { heading: Heading; blocks(): Block[] } | undefined {
  const heading = headingsIn(file).find((each) => title.test(each.title))
  return heading && { heading, blocks: () => readBlocks(file.text, heading.range.to, heading.end) }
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
