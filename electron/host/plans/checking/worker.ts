import { parentPort } from 'node:worker_threads'
import { expose } from 'comlink'
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js'
import { checkPlan } from '#shared/checks/check'
import { joinReports } from '#shared/checks/join'
import { withKeys } from '#shared/checks/keys'
import type { Report } from '#shared/checks/model'
import type { Context } from '#shared/checks/rule'
import type { Plan } from '#shared/plan/model'
import { planPlaces } from '../../../agents/plan-places'
import { Checker } from '../../../project/checking/checker'
import { attempt } from '../../../project/files/disk'
import { searchPlans } from '../../../project/finding/search'
import { readSettings } from '../../../project/settings/settings'
import { openSource } from '../../../source/open'
import { sha256 } from '../../../system/sha256'
import { alone, countedIn, type CheckJob, type Counted } from './job'

/** What the plan list shows of a plan's contents. */
export interface Summary extends Pick<Plan, 'title' | 'dialect'> {
  findings: Counted[]
  /** The findings about the code are for the code thread to add. */
  codeUnchecked?: true
}

const checkers = new Map<string, Checker>()

function checkerFor(root: string) {
  const checker = checkers.get(root) ?? new Checker(root, planPlaces)
  checkers.set(root, checker)
  return checker
}

/** Leaves out the rules about the code, unless there is no code for them to wait for. */
function checkWithoutWaiting(context: Context): Report {
  const { plan, facts } = context
  return facts.source
    ? { ...checkPlan(plan, facts, { part: 'text' }), codeUnchecked: true }
    : checkPlan(plan, facts)
}

const jobs = {
  /** Checks `text` in place of the file, which it stands in for until `release`. */
  check(root: string, job: CheckJob, text: string, forGuests: boolean) {
    const checker = job.parked ? new Checker(root, planPlaces) : checkerFor(root)
    checker.setText(job.path, text)
    const context = checker.context(job.path, { ...job, source: openSource(root, planPlaces) })
    const check = (each: Context) => withKeys(text, checkWithoutWaiting(each), sha256)
    return { report: check(context), guests: forGuests ? check(alone(context)) : undefined }
  },

  release: (root: string, path: string) => checkers.get(root)?.setText(path, undefined),

  /** A plan that cannot be read has no summary. Opening it says why. */
  summarise(root: string, batch: CheckJob[]) {
    const source = openSource(root, planPlaces)
    return batch.map((job) =>
      attempt((): Summary => {
        const { plan, facts } = checkerFor(root).context(job.path, { ...job, source })
        let report = checkWithoutWaiting({ plan, facts })
        // Most of a large project's plans have been carried out, and their findings need no code.
        if (facts.past && source)
          report = joinReports(report, checkPlan(plan, { ...facts, source: undefined }, { part: 'code' }))
        const { title, dialect, text } = plan
        return { title, dialect, findings: countedIn(text, report), codeUnchecked: report.codeUnchecked }
      }),
    )
  },

  settingsProblems: (root: string) => readSettings(root).problems,
  invalidate: (root: string, paths: string[]) => checkers.get(root)?.invalidate(paths),
  forget: (root: string) => void checkers.delete(root),
  phase: (root: string, path: string) => checkerFor(root).phase(path),
  definitions: (root: string, path: string) => checkerFor(root).definitions(path),
  search: (paths: string[], query: string) => searchPlans(paths, query),
}

export type CheckJobs = typeof jobs

if (parentPort) expose(jobs, nodeEndpoint(parentPort))
