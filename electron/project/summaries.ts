import { closeSync, openSync, readSync } from 'node:fs'
import { limits } from '#shared/plan/limits'
import { attempt } from './disk'
import { readFrontmatter } from './frontmatter'
import { textIfReadable } from './text-file'

const buffer = Buffer.allocUnsafe(limits.frontmatterBytes)

/** Listing thousands of plans cannot wait for each SUMMARY to be decoded and parsed, and few have this word. */
function mayBeBlocked(path: string): boolean {
  const file = openSync(path, 'r')
  try {
    const start = buffer.subarray(0, readSync(file, buffer))
    return /blocked/i.test(start.toString('latin1', 0, start.indexOf('\n---', 4)))
  } finally {
    closeSync(file)
  }
}

/** A SUMMARY with `status: blocked` records an attempt, and the plan is still to be run. */
export function recordsExecution(summary: string | undefined): boolean {
  if (!summary) return false
  if (!attempt(() => mayBeBlocked(summary))) return true
  const { status } = readFrontmatter(textIfReadable(summary)?.trimStart() ?? '').data
  return typeof status !== 'string' || status.toLowerCase() !== 'blocked'
}
