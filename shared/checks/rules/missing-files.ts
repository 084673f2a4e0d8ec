import { commandsOf } from '../gsd/commands'
import { writtenInPhase } from '../gsd/members'
import { workOf, writtenFiles } from '../gsd/tasks'
import { cleanPath } from '../paths'
import { firstMatch } from '../prose'
import { defineRule, examined } from '../rule'
import { plainExcerpt } from '../wording'

const toEnter = defineRule({
  id: 'verify-folder-missing',
  dimension: '2',
  severity: 'warning',
  summary:
    'The folder that a verification starts in, by `cd` or `--prefix`, exists or is written by the phase. Needs the source tree.',
  *check({ plan, facts: { source, past, phase } }) {
    if (past || !source) return
    const entered = workOf(plan).flatMap((task) =>
      commandsOf(plan, task).flatMap((command) => {
        const start = firstMatch(command, /^\s*`?(?:cd|npm --prefix) ["']?(\w[\w./-]*)["']?(?=[ ;])/g)
        const folder = cleanPath(start?.groups[0] ?? '').replace(/\/$/, '')
        return start && source.kindOf(folder) === 'missing'
          ? { folder, range: start.range, step: task.number }
          : []
      }),
    )
    const written = entered.length ? [...(phase ? writtenInPhase(phase).keys() : writtenFiles(plan))] : []
    for (const { folder, range, step } of yield* examined(entered, 'folders'))
      if (!written.some((file) => `${file}/`.startsWith(`${folder}/`)))
        yield {
          range,
          step,
          message: `Task ${step} verifies in ${plainExcerpt(folder)}, which does not exist, and no plan of this phase writes to it.`,
        }
  },
})

export const missingFileRules = [toEnter]
