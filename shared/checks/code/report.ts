import { addTo } from '../cache'
import type { Diagnostic } from '../model'
import type { CodeReport, Reference, ResolvedReference, Tally } from '../reference'
import type { Context } from '../rule'
import { fullerNamings, pathsOf } from './additions'
import { judged } from './judge'
import type { Ground, Outcome } from './outcome'
import { changesFile } from './surroundings'
import { groundOf } from './tree'

function resolved(
  reference: Reference,
  { standing, target, candidates, reason }: Outcome,
): ResolvedReference {
  const { kind, value, range, step, intent } = reference
  const name = kind === 'symbol' ? reference.name : undefined
  return { kind, value, range, step, intent, standing, target, candidates, reason, name }
}

/** The same thing under several spellings or in several places is counted once, by its worst standing. */
function tallyOf({ plan }: Ground, references: ResolvedReference[]): Tally {
  const tally = { found: 0, new: 0, wrong: 0, unchecked: 0 }
  const counted = new Set<string>()
  for (const standing of ['wrong', 'new', 'found', 'unchecked'] as const)
    for (const { kind, value, name, target } of references.filter((each) => each.standing === standing)) {
      const thing = kind === 'path' ? (target?.path ?? fullerNamings(plan, value)[0]?.value) : name
      const key = `${kind} ${thing ?? value}`
      if (!counted.has(key)) tally[standing]++
      counted.add(key)
    }
  return tally
}

function filesWritten(
  { plan }: Ground,
  outcomes: ({ reference: Reference } & Outcome)[],
): CodeReport['files'] {
  const steps = new Map<string, (number | undefined)[]>()
  for (const { reference, standing, target } of outcomes) {
    if (reference.kind !== 'path' || !changesFile(reference)) continue
    const { value, step } = reference
    const path = standing === 'new' ? (fullerNamings(plan, value)[0]?.value ?? value) : target?.path
    if (path && !path.endsWith('/')) addTo(steps, path, step)
  }
  return [...steps].map(([path, numbers]) => ({
    path,
    steps: [...new Set(numbers)].filter((each) => each !== undefined),
  }))
}

/** A plan that is not judged still links to the files that it names in full. That needs no listing and no search. */
const linksOnly = ({ plan, source }: Ground): CodeReport => ({
  references: pathsOf(plan)
    .filter(({ value }) => source.kindOf(value) === 'file')
    .map((path) => resolved(path, { standing: 'found', target: { path: path.value } })),
  files: [],
  leftOut: [],
})

/** What was checked against the code. `diagnostics` tell which commands are wrong. */
export function codeReport(context: Context, diagnostics: readonly Diagnostic[]): CodeReport | undefined {
  const ground = groundOf(context)
  const outcomes = judged(context)
  if (!ground || !outcomes) return ground && linksOnly(ground)
  const aboutCode = diagnostics.filter(({ dimension }) => dimension === 'code')
  const missing = new Set(
    outcomes.flatMap(({ reference, fault }) => (fault?.rule.endsWith('missing') ? reference.value : [])),
  )
  /** By the place of the citation: where the thing cited is now. */
  const stale = new Map(
    outcomes.flatMap(({ fault, target }) =>
      fault?.rule === 'line-moved' ? [[fault.range?.from, target]] : [],
    ),
  )

  const shown = (reference: Reference, outcome: Outcome): Outcome => {
    const { range, intent, value } = reference
    if (
      reference.kind === 'command' &&
      aboutCode.some((each) => each.range.from < range.to && each.range.to > range.from)
    )
      return { ...outcome, standing: 'wrong' }
    // In "`total()` at `cart.ts:18`" the line is what is wrong, and the symbol is found.
    if (reference.kind === 'path' && reference.cited && stale.has(reference.cited.range.from))
      return { standing: 'wrong', target: stale.get(reference.cited.range.from) }
    if (
      reference.kind === 'symbol' &&
      outcome.fault?.rule === 'line-moved' &&
      reference.file?.cited === reference.cited
    )
      return { ...outcome, standing: 'found' }
    return !outcome.target && intent !== 'create' && missing.has(value) ? { standing: 'wrong' } : outcome
  }
  const references = outcomes
    .filter(({ reference }) => reference.kind !== 'quote' || reference.intent === 'read')
    .map(({ reference, ...outcome }) => resolved(reference, shown(reference, outcome)))
  const leftOut = outcomes.flatMap(({ besides = [] }) => besides.flatMap((fault) => fault.leftOut ?? []))
  return { references, tally: tallyOf(ground, references), files: filesWritten(ground, outcomes), leftOut }
}
