// Where the code is not what the plan starts from, one finding says so, in place of all that follow from it.
import { baseName } from '../paths'
import type { Reference } from '../reference'
import type { Violation } from '../rule'
import { asCode, listOf } from '../wording'
import type { Fault, Outcome } from './outcome'

type Judged = { reference: Reference } & Outcome

const least = { missing: 5, existing: 3 }

const pathsAmong = (outcomes: Judged[]) =>
  outcomes.flatMap(({ reference, ...outcome }) =>
    reference.kind === 'path' ? { ...reference, ...outcome } : [],
  )

/** Many files are missing, and more than are there. One that is cited by line counts even if it gets no finding of its own. */
export function otherCode(outcomes: Judged[]): (Fault & Violation) | undefined {
  const paths = pathsAmong(outcomes)
  const absent = paths.filter(({ cited, standing, target, fault }) =>
    fault
      ? fault.rule.startsWith('file-to-')
      : cited && !target && standing !== 'new' && standing !== 'found',
  )
  const names = new Map(absent.map(({ value }) => [baseName(value), asCode(value)]))
  const there = new Set(paths.flatMap(({ target }) => target?.path ?? []))
  const [first] = absent
  if (!first || names.size < least.missing || names.size <= there.size) return undefined
  return {
    rule: first.fault?.rule ?? 'file-to-read-missing',
    range: first.range,
    step: first.step,
    message: `${names.size} of the files that the plan relies on are not in the project. It may be written for another branch or repository.`,
    evidence: `They are ${listOf([...names.values()])}.`,
  }
}

/** Several of the files to create exist, though too few to take the whole plan as carried out. */
export function partlyCarriedOut(outcomes: Judged[]): (Fault & Violation) | undefined {
  const existing = pathsAmong(outcomes).filter(({ fault }) => fault?.rule === 'file-exists')
  const names = new Set(existing.map(({ target, value }) => asCode(target?.path ?? value)))
  const [first] = existing
  if (!first || names.size < least.existing) return undefined
  return {
    rule: 'file-exists',
    range: first.range,
    step: first.step,
    message: `${names.size} of the files that the plan creates exist already. If some steps have been carried out, tick them, and the rest is checked.`,
    evidence: `They are ${listOf([...names])}.`,
  }
}
