import { closeSync, openSync, readSync } from 'node:fs'
import { limits } from '#shared/plan/limits'
import { normalise } from '#shared/plan/text'
import { attempt } from '../files/disk'
import { readFrontmatter } from '../files/frontmatter'

const buffer = Buffer.allocUnsafe(limits.frontmatterBytes)

/** Listing thousands of plans cannot wait for each SUMMARY to be decoded and parsed, and few have this word. */
function startIfBlocked(path: string): string | undefined {
  const file = openSync(path, 'r')
  try {
    const start = buffer.subarray(0, readSync(file, buffer))
    // A byte that is not UTF-8 must not make the plan count as executed, and so go unchecked.
    return /blocked/i.test(start.toString('latin1', 0, start.indexOf('\n---', 4)))
      ? start.toString()
      : undefined
  } finally {
    closeSync(file)
  }
}

/** A SUMMARY with `status: blocked` records an attempt, and the plan is still to be run. */
export function recordsExecution(summary: string | undefined): boolean {
  if (!summary) return false
  const start = attempt(() => startIfBlocked(summary))
  if (!start) return true
  const { status } = readFrontmatter(normalise(start).trimStart()).data
  return typeof status !== 'string' || status.toLowerCase() !== 'blocked'
}
