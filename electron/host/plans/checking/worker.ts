import { parentPort } from 'node:worker_threads'
import { expose } from 'comlink'
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js'
import { noInstructions } from '#shared/checks/facts'
import { checkPlan } from '#shared/checks/check'
import { withKeys } from '#shared/checks/keys'
import type { CheckSettings, Severity } from '#shared/checks/model'
import type { Plan } from '#shared/plan/model'
import { planPlaces } from '../../../agents/plan-places'
import { Checker } from '../../../project/checking/checker'
import { searchPlans } from '../../../project/finding/search'
import { readSettings } from '../../../project/settings/settings'
import { findFiles, findLines, findUses } from '../../../source/browsing'
import { openSource } from '../../../source/open'
import type { Scope } from '../../../source/scope'
import { sha256 } from '../../../system/sha256'
import { oldKeysOf } from './old-waivers'

export interface CheckJob {
  path: string
  settings: CheckSettings
  level?: string
  /** The file holds another plan, which this one's text must not stand in for. */
  parked?: boolean
}

/** What the plan list shows of a plan's contents. */
export interface Summary extends Pick<Plan, 'title' | 'dialect'> {
  /** `oldKey` is for a plan that has not been opened since 0.2.0, whose waivers still have such keys. */
  findings: { key: string; oldKey?: string; severity: Severity }[]
}

const checkers = new Map<string, Checker>()

function checkerFor(root: string) {
  const checker = checkers.get(root) ?? new Checker(root, planPlaces)
  checkers.set(root, checker)
  return checker
}

const jobs = {
  /** Checks `text` in place of the file, which it stands in for until `release`. */
  check(root: string, { path, parked, ...options }: CheckJob, text: string, forGuests: boolean) {
    const checker = parked ? new Checker(root, planPlaces) : checkerFor(root)
    checker.setText(path, text)
    const { plan, report } = checker.check(path, {
      ...options,
      part: 'text',
      source: openSource(root, planPlaces),
    })
    // Guests get a check of the plan alone, so that no finding reveals another file of the project.
    const alone = () =>
      withKeys(
        plan.text,
        checkPlan(plan, {
          path,
          past: false,
          instructions: () => noInstructions,
          settings: options.settings,
        }),
        sha256,
      )
    return { report: withKeys(plan.text, report, sha256), guests: forGuests ? alone() : undefined }
  },

  release: (root: string, path: string) => checkers.get(root)?.setText(path, undefined),

  /** A plan that cannot be read has no summary. Opening it says why. */
  summarise: (root: string, batch: CheckJob[]) =>
    batch.map(({ path, ...options }): Summary | undefined => {
      try {
        const { plan, report } = checkerFor(root).check(path, {
          ...options,
          part: 'text',
          source: openSource(root, planPlaces),
        })
        const { diagnostics } = withKeys(plan.text, report, sha256)
        const oldKeys = oldKeysOf(plan.text, diagnostics)
        const findings = diagnostics.map(({ key, severity }, index) => ({
          key,
          oldKey: oldKeys[index],
          severity,
        }))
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
  findFiles,
  findLines,
  findUses: (scope: Scope, name: string) => findUses(scope, name, openSource(scope.root, planPlaces)),
  search: (paths: string[], query: string) => searchPlans(paths, query),
}

export type CheckJobs = typeof jobs

if (parentPort) expose(jobs, nodeEndpoint(parentPort))
