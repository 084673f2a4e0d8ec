import { isDeepStrictEqual } from 'node:util'
import type { ProjectSettings } from '../../../project/model'
import { readSettingsFile } from '../../../project/settings/settings-file'
import type { CheckThread } from '../checking/thread'

/** A project's settings as they were last read, and what is wrong in them. */
export class LiveSettings {
  current: ProjectSettings
  /** Mistakes that leave a setting at its default. */
  problems: string[] = []
  /** Only the checking thread has the rules, so a misspelt name is known a moment later, once `checked` resolves. */
  unknownRules: string[] = []
  checked = Promise.resolve()
  readonly #root: string
  readonly #checks: CheckThread
  readonly #onChecked: () => void

  constructor(root: string, checks: CheckThread, onChecked: () => void) {
    this.#root = root
    this.#checks = checks
    this.#onChecked = onChecked
    this.current = this.read()
  }

  get outdated(): boolean {
    return !isDeepStrictEqual(this.current, readSettingsFile({ root: this.#root }).settings)
  }

  read(): ProjectSettings {
    const { settings, problems } = readSettingsFile({ root: this.#root })
    this.problems = problems
    const hear = (all: string[]) => {
      this.unknownRules = all.filter((problem) => !problems.includes(problem))
      this.#onChecked()
    }
    if (Object.keys(settings.severities).length + this.unknownRules.length > 0)
      this.checked = this.#checks.run((jobs) => jobs.settingsProblems(this.#root)).then(hear, () => {})
    return (this.current = settings)
  }
}
