import { readFileSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { positionsIn } from '#shared/plan/text'
import { planPlaces } from '../../electron/agents/plan-places'
import { Checker } from '../../electron/project/checking/checker'
import { checkFully } from '../../electron/source/checking'
import { openSource } from '../../electron/source/open'

/** The rows of a file of tab-separated values, by the names in its first line. */
export function rowsOf(file) {
  const [names, ...rows] = readFileSync(file, 'utf8')
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line.split('\t'))
  return rows.map((cells) => Object.fromEntries(names.map((name, index) => [name, cells[index]])))
}

/** Each row of `cases` names a `plan` in the checkout `<checkouts>/<id>`. */
export function* casesIn(cases, checkouts) {
  for (const { id, plan } of rowsOf(cases)) {
    const root = realpathSync(join(checkouts, id))
    const path = join(root, plan)
    const checker = new Checker(root, planPlaces)
    const source = openSource(root, planPlaces)
    /** Checks the plan, or another text in its place. Nothing is written to the checkout. */
    async function check(text?) {
      checker.setText(path, text)
      const { plan: read, report } = await checkFully(checker, path, { source })
      const positionAt = positionsIn(read.text)
      const warnings = report.diagnostics
        .filter(({ severity }) => severity !== 'info')
        .map((each) => ({
          ...each,
          line: positionAt(each.range.from).line,
          lastLine: positionAt(each.range.to).line,
        }))
      return { text: read.text, code: report.code, warnings }
    }
    yield { id, root, path, check }
  }
}
