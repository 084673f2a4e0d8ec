import { isCodeFile } from '../paths'
import type { Citation, Reference } from '../reference'
import { referencesOf } from '../references/read'
import { asCode, quote } from '../wording'
import { isComment } from './definitions'
import { linesText, type Fault, type Ground } from './outcome'
import { changedByEarlierPlan, changedByEarlierStep, linesOf } from './surroundings'

/** The step's next block of code. */
const blockAfter = ({ plan }: Ground, { range }: Citation, { step }: Reference) =>
  referencesOf(plan).find(
    (each) => each.kind === 'quote' && each.step === step && each.range.from > range.from,
  )

/** The numbers alone say what to replace or delete: the old code is not quoted. No other plan will have moved the lines. */
const isExact = (ground: Ground, path: string, cited: Citation, reference: Reference) =>
  !!cited.removed &&
  !cited.approximate &&
  cited.first < cited.last &&
  isCodeFile(path) &&
  blockAfter(ground, cited, reference)?.intent !== 'read' &&
  !changedByEarlierPlan(ground, path)

/** How many brackets a piece of code closes that it did not open, and how many it leaves open. */
function loose(code: string): string {
  let [depth, lowest] = [0, 0]
  for (const bracket of code.replace(/\/\/.*|\s# .*|"[^"\n]*"|'[^'\n]*'/g, '').match(/[()[\]{}]/g) ?? []) {
    depth += '([{'.includes(bracket) ? 1 : -1
    lowest = Math.min(lowest, depth)
  }
  return `${-lowest || 0} ${depth - lowest}`
}

/** The lines begin or end in the middle of a block, and the code that takes their place does not. */
function cutsBlock(ground: Ground, path: string, cited: Citation, reference: Reference): Fault | undefined {
  if (!isExact(ground, path, cited, reference) || changedByEarlierStep(ground, path, reference))
    return undefined
  const lines = linesOf(ground, path)?.slice(cited.first - 1, cited.last) ?? []
  if (['0 0', loose(blockAfter(ground, cited, reference)?.value ?? '')].includes(loose(lines.join('\n'))))
    return undefined
  return {
    rule: 'line-moved',
    range: cited.range,
    message: `Lines ${linesText(cited)} of ${asCode(path)} are not a whole block: taking them out leaves a bracket unmatched.`,
    evidence: `They run from ${quote(lines[0] ?? '')} to ${quote(lines.at(-1) ?? '')}.`,
  }
}

/** A shorter line, such as `try {`, may be the same by chance. */
const shortestTelling = 16

/** The code that takes their place begins with a line that the file has once, and not where the cited lines begin. */
export function startsElsewhere(
  ground: Ground,
  path: string,
  cited: Citation,
  reference: Reference,
): Fault | undefined {
  if (!isExact(ground, path, cited, reference)) return undefined
  const opening = blockAfter(ground, cited, reference)?.value.trim().split('\n', 1)[0]?.trim() ?? ''
  const lines = linesOf(ground, path)?.map((line) => line.trim()) ?? []
  const at = lines.indexOf(opening) + 1
  if (opening.length < shortestTelling || at === 0 || at !== lines.lastIndexOf(opening) + 1) return undefined
  const between = lines.slice(Math.min(at, cited.first) - 1, Math.max(at, cited.first) - 1)
  if (between.every((line) => line === '' || isComment(line))) return undefined
  return {
    rule: 'line-moved',
    range: cited.range,
    message: `The code that replaces lines ${linesText(cited)} of ${asCode(path)} begins with what is now line ${at}.`,
    evidence: `Line ${cited.first} is ${quote(lines[cited.first - 1] ?? '')}.`,
  }
}

/** Why the lines that a step says to replace or delete cannot be the ones that it means. */
export const wrongToReplace: typeof cutsBlock = (...claim) => cutsBlock(...claim) ?? startsElsewhere(...claim)
