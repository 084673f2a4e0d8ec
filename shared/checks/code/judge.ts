import { addTo, cached } from '../cache'
import type { Diagnostic } from '../model'
import type { CodeReport, Reference, ResolvedReference, Tally } from '../reference'
import { referencesOf } from '../references/read'
import type { Context, Violation } from '../rule'
import { listOf, plainExcerpt } from '../wording'
import { sameFile } from './locate'
import { brokenCallers, missingImports } from './new-code'
import { isCarriedOut } from './carried-out'
import { commandTarget } from './commands/targets'
import { fileOf } from './files'
import { judgeCitedPath, judgeLines } from './lines'
import { unchecked, type CodeRuleId, type Fault, type Ground, type Outcome } from './outcome'
import { judgeQuote } from './quotes'
import { changesFile } from './surroundings'
import { judgeSymbol } from './symbols'
import { groundOf } from './tree'
import { fileUsersLeftOut, moduleName, usersLeftOut } from './users'

/** Each reference may be compared with the others, so their number is bounded. Real plans have a few hundred. */
export const mostReferences = 2000

const removesFile = ({ kind, intent }: Reference) =>
  kind === 'path' && (intent === 'delete' || intent === 'move')

function judge(ground: Ground, reference: Reference): Outcome {
  if (reference.kind === 'command') {
    const target = commandTarget(ground, reference)
    return target ? { standing: 'found', target } : { standing: 'mention' }
  }
  if (reference.kind === 'lines') return judgeLines(ground, reference)
  if (reference.kind === 'quote') {
    if (reference.intent !== 'create' || reference.done) return judgeQuote(ground, reference)
    return {
      standing: 'mention',
      besides: [...missingImports(ground, reference), ...brokenCallers(ground, reference)],
    }
  }
  const outcome =
    reference.kind === 'path' ? judgeCitedPath(ground, reference) : judgeSymbol(ground, reference)
  const { target, fault } = outcome
  if (!target || reference.tentative || (fault && fault.rule !== 'line-moved')) return outcome
  const users =
    reference.kind === 'symbol'
      ? (reference.breaks || reference.intent === 'delete') &&
        usersLeftOut(ground, reference, reference, target.path)
      : removesFile(reference) && fileUsersLeftOut(ground, reference, target)
  return users ? { ...outcome, besides: [users] } : outcome
}

/** Kept for each reference, since the rules are run again whenever the source has had to fetch something. */
const outcomesOn = cached((ground: Ground) => cached((reference: Reference) => judge(ground, reference)))

const judgedOn = cached((ground: Ground) => {
  const references = referencesOf(ground.plan)
  const examined = references.slice(0, mostReferences)
  // Asked for at once, so that one search of the project serves them all.
  ground.source.search(
    examined.flatMap((each) =>
      each.kind === 'symbol' ? each.name : removesFile(each) ? moduleName(each.value) : [],
    ),
  )
  return references.map((reference, index) => ({
    reference,
    ...(index < mostReferences
      ? outcomesOn(ground)(reference)
      : unchecked(`Only the first ${mostReferences} references are checked.`)),
  }))
})

/** Every reference with its outcome. Nothing is judged without the code, or once the plan has been carried out. */
function judged(context: Context) {
  const ground = groundOf(context)
  return ground && !isCarriedOut(context) ? judgedOn(ground) : undefined
}

/** With this many files missing, and more missing than there, the plan is about other code. */
const leastForOtherCode = 5

/** A mistake that the plan repeats is reported where it first stands. */
const faultsAmong = cached((outcomes: ReturnType<typeof judgedOn>) => {
  const faults = new Map<string, Fault & Violation>()
  for (const { reference, fault, besides = [] } of outcomes)
    for (const each of fault ? [fault, ...besides] : besides) {
      const isMissing = each.rule.endsWith('missing') && reference.kind === 'path'
      const shorter = isMissing && [...faults.keys()].find((key) => sameFile(key, reference.value))
      const key = shorter || (isMissing ? reference.value : each.message)
      const first = faults.get(key) ?? { ...each, range: each.range ?? reference.range }
      if (reference.step !== undefined) first.step ??= reference.step
      faults.set(key, first)
    }
  const missing = [...faults].filter(([, { rule }]) => rule.startsWith('file-to-'))
  const there = new Set(
    outcomes.flatMap(({ reference, target }) => (reference.kind === 'path' && target?.path) || []),
  )
  const [first] = missing
  if (!first || missing.length < leastForOtherCode || missing.length <= there.size)
    return [...faults.values()]
  const message = `${missing.length} of the files that the plan relies on are not in the project. It may be written for another branch or repository.`
  return [
    {
      ...first[1],
      message,
      evidence: `They are ${listOf(missing.map(([path]) => plainExcerpt(path)))}.`,
      fix: undefined,
    },
  ]
})

export function* violationsOf(context: Context, id: CodeRuleId): Generator<Violation> {
  const outcomes = judged(context)
  for (const { rule, ...violation } of outcomes ? faultsAmong(outcomes) : []) if (rule === id) yield violation
}

/** The same thing under several spellings or in several places is counted once, by its worst standing. */
function tallyOf(references: ResolvedReference[]): Tally {
  const worstFirst = ['wrong', 'new', 'found', 'unchecked'] as const
  const tally = { found: 0, new: 0, wrong: 0, unchecked: 0 }
  const counted = new Set<string>()
  for (const standing of worstFirst)
    for (const { kind, value, name, target } of references.filter((each) => each.standing === standing)) {
      const key = `${kind} ${name ?? (kind === 'path' && target ? target.path : value)}`
      if (!counted.has(key)) tally[standing]++
      counted.add(key)
    }
  return tally
}

/** What was checked against the code. `diagnostics` tell which commands are wrong. */
export function codeReport(context: Context, diagnostics: readonly Diagnostic[]): CodeReport | undefined {
  const ground = groundOf(context)
  const outcomes = judged(context)
  if (!ground || !outcomes) return undefined
  const aboutCode = diagnostics.filter(({ dimension }) => dimension === 'code')
  const faulty = new Set(
    outcomes.filter(({ fault }) => fault?.rule.endsWith('missing')).map(({ reference }) => reference.value),
  )
  const steps = new Map<string, (number | undefined)[]>()
  const references: ResolvedReference[] = []
  for (const { reference, fault: _, besides: __, ...outcome } of outcomes) {
    const { kind, value, range, step, intent } = reference
    if (kind === 'quote' && intent !== 'read') continue
    if (
      kind === 'command' &&
      aboutCode.some((each) => each.range.from < range.to && each.range.to > range.from)
    )
      outcome.standing = 'wrong'
    // A list of files does not make new a file that the plan elsewhere takes to exist.
    if (!outcome.target && intent !== 'create' && faulty.has(value)) outcome.standing = 'wrong'
    references.push({
      kind,
      value,
      range,
      step,
      intent,
      ...outcome,
      ...(kind === 'symbol' && { name: reference.name }),
    })
    const written =
      kind === 'path' &&
      changesFile(reference) &&
      (outcome.standing === 'new' ? value : outcome.target && fileOf(ground, reference))
    if (written) addTo(steps, written, step)
  }
  const files = [...steps].map(([path, numbers]) => ({
    path,
    steps: [...new Set(numbers)].filter((each) => each !== undefined),
  }))
  return { references, tally: tallyOf(references), files }
}
