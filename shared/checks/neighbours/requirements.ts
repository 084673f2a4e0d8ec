import { readBlocks, tableRows } from '../../plan/markdown/markdown-blocks'
import { cached } from '../cache'
import type { Neighbour, PhaseFacts } from '../facts'
import { citationKey, requirementId } from '../gsd/citations'
import { idKey } from '../gsd/ids'
import { roadmapEntry } from './roadmap'

/** An id with its text, and its offset in the file that defines it. */
export interface Defined {
  id: string
  text: string
  at: number
}

const opener = new RegExp(String.raw`^(?:\[.\] )?[*\x60[]*(${requirementId})(?![\w-])[*\x60\]]*[\s:：—–.*-]*`)

const requirementsIn = cached((file: Neighbour) => {
  const defined = new Map<string, Defined>()
  /** The phase that the traceability table gives each id. */
  const traced = new Map<string, { id: string; phase: string }>()
  const define = (written: string, at: number, description?: string) => {
    const [lead, id] = opener.exec(written) ?? []
    if (lead && id && !defined.get(citationKey(id))?.text)
      defined.set(citationKey(id), { id, text: description ?? written.slice(lead.length), at })
    return id
  }
  for (const block of readBlocks(file.text)) {
    if (block.kind !== 'table') define(block.head, block.from)
    else
      for (const [first, second, ...rest] of tableRows(file.text, block)) {
        if (!first) continue
        const phase = /^Phase (\d+[A-Z]?(?:\.\d+)*)$/i.exec(second?.value ?? '')?.[1]
        const id = define(
          first.value,
          first.range.from,
          /^Phase/i.test(second?.value ?? '') ? '' : second?.value,
        )
        const open = !rest.some((cell) => /defer|drop|remov|supersed|cancel/i.test(cell.value))
        if (id && phase && open) traced.set(citationKey(id), { id, phase: idKey(phase) })
      }
  }
  return { file, defined, traced }
})

/** The requirements that go with the roadmap which has the phase. */
export function requirementsOf(phase: PhaseFacts) {
  const file = roadmapEntry(phase)?.milestone?.('requirements') ?? phase.neighbour('requirements')
  return file && requirementsIn(file)
}
