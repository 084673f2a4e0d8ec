import { symlinkSync } from 'node:fs'
import { relative } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { planPlaces } from '../../../electron/agents/plan-places'
import { findPlans } from '../../../electron/project/finding/find-plans'
import { readSettings } from '../../../electron/project/settings/settings'
import { sandbox } from '../../support/integration'

/** A sandbox with these files, whose home folder is also this process's. A list of names gives each a heading. */
export function scratch(files = {}) {
  const box = sandbox()
  vi.stubEnv('HOME', box.home)
  vi.stubEnv('USERPROFILE', box.home)
  vi.stubEnv('GEMINI_CLI_HOME', undefined)
  vi.stubEnv('CLAUDE_CONFIG_DIR', undefined)
  onTestFinished(() => void vi.unstubAllEnvs())
  const entries = Array.isArray(files) ? files.map((name) => [name, '# A plan\n']) : Object.entries(files)
  for (const [name, content] of entries) box.write(name, content)
  const nameOf = (path) => relative(box.project, path).replaceAll('\\', '/')
  const plans = () => findPlans(box.project, readSettings(box.project).settings, planPlaces)
  return {
    ...box,
    nameOf,
    plans,
    names: () => plans().map(({ path }) => nameOf(path)),
    link: (name, target) => symlinkSync(box.path(target), box.path(name)),
  }
}
