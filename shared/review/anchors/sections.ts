import { cached } from '../../checks/cache'
import { lastPassing } from '../../plan/sorted'
import { lettered, likeness } from '../text/likeness'
import type { Passage } from './quotes'

/** A heading, or a task's opening tag with the line after it, which names it. */
const leadPattern = /^(?:#{1,6} |[ \t]{0,8}<task[ >][^\n]{0,120}\s{0,20})([^\n]{0,160})/gm
const neighbourCount = 3

/** Sections by their look alone: a guess is enough here, and anchors are resolved with no parse at hand. */
const sectionsIn = cached(({ text }: Passage): { from: number; line: string; lead?: string }[] =>
  [...text.matchAll(leadPattern)].map((match) => ({ from: match.index, line: match[1] ?? '' })),
)

const indexAt = (passage: Passage, offset: number) =>
  lastPassing(sectionsIn(passage), ({ from }) => from <= offset)

function leadOf(passage: Passage, index: number): string {
  const section = sectionsIn(passage)[index]
  return section
    ? (section.lead ??= lettered(section.line.replace(/<\/?name>|(?:task|step) ?\d+/gi, '')).join(' '))
    : ''
}

/** The words that open the section which holds an offset. */
export const leadAt = (passage: Passage, offset: number) => leadOf(passage, indexAt(passage, offset))

const startsIn = cached((passage: Passage) => {
  const starts = new Map<string, number | undefined>()
  for (const [index, { from }] of sectionsIn(passage).entries()) {
    const lead = leadOf(passage, index)
    starts.set(lead, starts.has(lead) ? undefined : from)
  }
  return starts
})

/** Where the one section with this lead starts. */
export const sectionLedBy = (passage: Passage, lead: string) => startsIn(passage).get(lead)

export function leadsAround(passage: Passage, offset: number): string[] {
  const first = indexAt(passage, offset) - neighbourCount
  return Array.from({ length: 2 * neighbourCount + 1 }, (_, index) => leadOf(passage, first + index)).filter(
    (lead) => lead && lead !== leadAt(passage, offset),
  )
}

/** Whether a title is better taken for one of those that stood beside its supposed self. */
export function isNeighbour(title: string, own: string, neighbours: readonly string[]): boolean {
  const like = (other: string) => likeness(lettered(other), lettered(title))
  return title !== own && neighbours.some((other) => like(other) >= Math.max(like(own), 0.4))
}
