import { compatibleFixes, hasSureFix } from '#shared/checks/fixes'
import type { Report } from '#shared/checks/model'
import { applyChanges } from '#shared/plan/text'
import type { Checker } from './checker'
import { restoreForm } from '../files/line-ends'
import { writePlanFile } from '../files/plan-file'
import { readPlanFile } from '../files/text-file'

/** One fix can uncover another: mended YAML shows its fields. Fixes that undo each other must still end. */
const maxPasses = 10

/** Makes a plan's quick fixes in its file, but for guesses, and says whether there were any. Every other byte stays as it is. */
export async function fixPlan(
  checker: Checker,
  path: string,
  check: () => Promise<{ report: Report }>,
): Promise<boolean> {
  if (!(await check()).report.diagnostics.some(hasSureFix)) return false
  const before = readPlanFile(path)
  let { text, source } = before
  try {
    for (let pass = 0; pass < maxPasses; pass++) {
      checker.setText(path, text)
      const fixed = applyChanges(text, compatibleFixes((await check()).report.diagnostics.filter(hasSureFix)))
      if (fixed === text) break
      text = fixed
      source = restoreForm(source, text)
    }
    if (text === before.text) return false
    if (readPlanFile(path).source !== before.source)
      throw new Error(`${path} changed while it was being fixed, so it was left alone. Try again.`)
    writePlanFile(path, source)
    return true
  } finally {
    checker.setText(path, undefined)
  }
}
