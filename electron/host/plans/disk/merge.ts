import { applyChanges, type TextChange } from '#shared/plan/text'
import { diffText } from '#shared/review/text/diff'
import { differs, hasWord, wordsIn } from './words'

/** A change to the live text that brings in the disk's words. */
export interface Incoming extends TextChange {
  /** It replaces words that unsaved typing changed too. */
  clashes?: boolean
}

interface Sided extends TextChange {
  side: 'ours' | 'theirs'
}

/** What may lie between two changes to one word, such as a path. */
const withinWord = /^[!-~]+$/

const isInsertion = ({ from, to }: TextChange) => from === to

/** Runs of changes with no whole word between them. */
function runsOf(base: string, changes: Sided[]) {
  const runs: { from: number; to: number; changes: Sided[] }[] = []
  for (const change of changes.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
    const run = runs.at(-1)
    const gap = run && change.from - run.to <= 40 ? base.slice(run.to, change.from) : undefined
    if (run && gap !== undefined && (!hasWord.test(gap) || withinWord.test(gap))) {
      run.to = Math.max(run.to, change.to)
      run.changes.push(change)
    } else runs.push({ from: change.from, to: change.to, changes: [change] })
  }
  return runs
}

/** Whether two writers' changes can stand in this order without running into each other's words. */
function fits(base: string, first: TextChange, second: TextChange): boolean {
  if (second.from < first.to) return false
  const gap = base.slice(first.to, second.from)
  if (withinWord.test(gap)) return /\s$/.test(first.insert) || /^\s/.test(second.insert)
  if (gap) return true
  const samePoint = isInsertion(first) && isInsertion(second)
  const left = first.insert.at(-1) ?? base[first.from - 1] ?? '\n'
  const right = second.insert[0] ?? base[second.to] ?? '\n'
  if (left === '\n' || right === '\n') return true
  return !samePoint && first.insert !== '' && second.insert !== '' && /\s/.test(left + right)
}

/** Whether at least half of what one side adds, line by line, is in what the other adds. */
function repeats(changes: Sided[], side: Sided['side']): boolean {
  const added = (own: boolean) =>
    changes
      .filter((change) => (change.side === side) === own)
      .flatMap(({ insert }) => insert.split('\n'))
      .map((line) => wordsIn(line).join(' '))
      .filter((line) => line.length > 1)
  const other = added(false).join('\n')
  const lines = added(true).slice(0, 50)
  const found = lines.filter((line) => other.includes(line))
  return found.length > 0 && found.join('').length * 2 >= lines.join('').length
}

/** The words that both sides add. A number says nothing: two new steps in one place have the same one. */
function addedByBoth(changes: Sided[]): string[] {
  const added = (side: Sided['side']) =>
    new Set(changes.flatMap((change) => (change.side === side ? wordsIn(change.insert) : [])))
  const theirs = added('theirs')
  return [...added('ours')].filter((word) => theirs.has(word) && /\p{L}/u.test(word))
}

/** A run's changes in an order in which they all fit and nothing is said twice, if there is one. */
function arrange(base: string, changes: Sided[], isNew: (word: string) => boolean): Sided[] | undefined {
  if (repeats(changes, 'ours') || repeats(changes, 'theirs') || addedByBoth(changes).some(isNew))
    return undefined
  const order: Sided[] = []
  const latest: Partial<Record<Sided['side'], Sided>> = {}
  for (const change of changes) {
    const other = latest[change.side === 'ours' ? 'theirs' : 'ours']
    latest[change.side] = change
    if (!other || fits(base, other, change)) order.push(change)
    else if (other === order.at(-1) && isInsertion(change) && fits(base, change, other))
      order.splice(-1, 0, change)
    else return undefined
  }
  return order
}

/**
 * Three-way merge of two lists of changes to `base`. The result applies to the text that `ours` gives.
 * A change made on both sides is made once. Where they differ on the same words, the disk's replace the person's whole,
 * except that a change of white space alone gives way.
 */
function mergeChanges(base: string, ours: TextChange[], theirs: TextChange[]): Incoming[] {
  const sided = (side: Sided['side']) => (change: TextChange) => ({ ...change, side })
  const incoming: Incoming[] = []
  let known: Set<string> | undefined
  const isNew = (word: string) => !(known ??= new Set(wordsIn(base))).has(word)
  let shift = 0
  for (const run of runsOf(base, [...ours.map(sided('ours')), ...theirs.map(sided('theirs'))])) {
    const passage = (side: Sided['side']) =>
      applyChanges(
        base.slice(run.from, run.to),
        run.changes
          .filter((change) => change.side === side)
          .map(({ from, to, insert }) => ({ from: from - run.from, to: to - run.from, insert })),
      )
    const [mine, disks] = [passage('ours'), passage('theirs')]
    // People added the disk's new words too, and then went on.
    const goesOn = run.from === run.to && mine.startsWith(disks)
    const was = base.slice(run.from, run.to)
    const yields = ({ side, from, to, insert }: Sided) =>
      side === 'theirs' && !differs(base.slice(from, to), insert)
    const firm = run.changes.filter((change) => !yields(change))
    const withoutSpacing = () => (differs(was, disks) ? arrange(base, firm, isNew) : [])
    const order = mine === disks || goesOn ? [] : (arrange(base, run.changes, isNew) ?? withoutSpacing())
    const clashes = differs(was, mine)
    if (!order)
      incoming.push({ from: run.from + shift, to: run.from + shift + mine.length, insert: disks, clashes })
    let within = shift
    for (const { side, from, to, insert } of order ?? [])
      if (side === 'ours') within += insert.length - (to - from)
      else incoming.push({ from: from + within, to: to + within, insert })
    shift += mine.length - (run.to - run.from)
  }
  return incoming
}

/** Those of people's changes that the disk has too: it added their words, and leaves their place as it is. */
function shared(live: string, disk: string, ours: TextChange[], theirs: TextChange[]): TextChange[] {
  const added = new Set(theirs.flatMap(({ insert }) => wordsIn(insert)))
  const isAdded = ({ insert }: TextChange) =>
    hasWord.test(insert) && wordsIn(insert).every((word) => added.has(word))
  if (!ours.some(isAdded)) return []
  const toDisk = diffText(live, disk)
  let next = 0
  const untouched = landed(ours).map(({ from, to }) => {
    while ((toDisk[next]?.to ?? Infinity) <= from) next++
    return (toDisk[next]?.from ?? Infinity) >= to
  })
  return ours.filter((change, index) => untouched[index] && isAdded(change))
}

/** What to change in `live` so that it has what became of `origin` on disk. */
export function mergeTexts(origin: string, live: string, disk: string): Incoming[] {
  const [ours, theirs] = [diffText(origin, live), diffText(origin, disk)]
  // Two diffs may place one insertion differently, and it would then be made twice. So it joins the base.
  const base = applyChanges(origin, shared(live, disk, ours, theirs))
  if (base === origin) return mergeChanges(origin, ours, theirs)
  return mergeChanges(base, diffText(base, live), diffText(base, disk))
}

/** Each change, with the range that its new words have once all are made. */
export function landed<Change extends TextChange>(changes: Change[]): Change[] {
  let shift = 0
  return changes.map((change) => {
    const from = change.from + shift
    shift += change.insert.length - (change.to - change.from)
    return { ...change, from, to: from + change.insert.length }
  })
}
