import { parentPort } from 'node:worker_threads'
import { expose } from 'comlink'
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js'
import { checkPlan } from '#shared/checks/check'
import type { CheckSettings, Diagnostic, Report } from '#shared/checks/model'
import type { Plan } from '#shared/plan/model'
import { Checker } from '../../project/checker'
import { searchPlans } from '../../project/search'
import { readSettings } from '../../project/settings'
import { sha256 } from '../sha256'

export interface KeyedReport extends Report {
  diagnostics: (Diagnostic & { key: string })[]
}

export interface CheckJob {
  path: string
  settings: CheckSettings
  level?: string
  /** The file holds another plan, which this one's text must not stand in for. */
  parked?: boolean
}

/** What the plan list shows of a plan's contents. */
export interface Summary extends Pick<Plan, 'title' | 'dialect'> {
  findings: Pick<KeyedReport['diagnostics'][number], 'key' | 'severity'>[]
}

const checkers = new Map<string, Checker>()

function checkerFor(root: string) {
  const checker = checkers.get(root) ?? new Checker(root)
  checkers.set(root, checker)
  return checker
}

/** A key outlives edits elsewhere in the plan. It includes the text, so that a waiver covers nothing else. */
function withKeys({ text }: Plan, report: Report): KeyedReport {
  const seen = new Map<string, number>()
  const diagnostics = report.diagnostics.map((diagnostic) => {
    const { rule, message, range } = diagnostic
    const name = `${rule}:${sha256(`${message}\n${text.slice(range.from, range.to)}`).slice(0, 16)}`
    const occurrence = (seen.get(name) ?? 0) + 1
    seen.set(name, occurrence)
    return { ...diagnostic, key: `${name}:${occurrence}` }
  })
  return { ...report, diagnostics }
}

const jobs = {
  /** Checks `text` in place of the file, which it stands in for until `release`. */
  check(root: string, { path, parked, ...options }: CheckJob, text: string, forGuests: boolean) {
    const checker = parked ? new Checker(root) : checkerFor(root)
    checker.setText(path, text)
    const { plan, report } = checker.check(path, options)
    // Rules that are given no project can tell a guest nothing about it.
    const alone = () => withKeys(plan, checkPlan(plan, { path, past: false, settings: options.settings }))
    return { report: withKeys(plan, report), guests: forGuests ? alone() : undefined }
  },

  release: (root: string, path: string) => checkers.get(root)?.setText(path, undefined),

  /** A plan that cannot be read has no summary. Opening it says why. */
  summarise: (root: string, batch: CheckJob[]) =>
    batch.map(({ path, ...options }): Summary | undefined => {
      try {
        const { plan, report } = checkerFor(root).check(path, options)
        const findings = withKeys(plan, report).diagnostics.map(({ key, severity }) => ({ key, severity }))
        return { title: plan.title, dialect: plan.dialect, findings }
      } catch {
        return undefined
      }
    }),

  settingsProblems: (root: string) => readSettings(root).problems,
  invalidate: (root: string, paths: string[]) => checkers.get(root)?.invalidate(paths),
  forget: (root: string) => void checkers.delete(root),
  phase: (root: string, path: string) => checkerFor(root).phase(path),
  definitions: (root: string, path: string) => checkerFor(root).definitions(path),
  search: (paths: string[], query: string) => searchPlans(paths, query),
}

export type CheckJobs = typeof jobs

if (parentPort) expose(jobs, nodeEndpoint(parentPort))
