import { join } from 'node:path'
import { parse } from 'smol-toml'
import * as v from 'valibot'
import { attempt } from '../../project/files/disk'
import { codexHome } from './home'
import { readIfThere, readJson } from '../setup/draft'
import { examineHooks, installHooks, removeHooks, waitingLabel, type HookPlaces } from '../setup/hook-entries'
import { note, problem, type Gate } from '../setup/model'
import { markdownPrompt } from '../setup/shared-options'
import { systemShell } from '../setup/shell'

const places: HookPlaces = {
  agent: 'codex',
  shell: systemShell,
  events: ['Stop'],
  timeout: { perSecond: 1, unset: 600 },
  label: { statusMessage: waitingLabel },
}

const hooksPath = () => join(codexHome(), 'hooks.json')
const commandPath = () => join(codexHome(), 'prompts', 'plan-review.md')

const trust = 'Codex runs the hook only once you have trusted it in /hooks, and asks again after each change.'

const featuresSchema = v.object({ features: v.record(v.string(), v.unknown()) })

export const gate: Gate = {
  install(draft, { command }) {
    draft.edit(hooksPath(), (json) => installHooks(json, places))
    const submit =
      'To submit it, end your turn with the plan between <proposed_plan> and </proposed_plan>, each tag on a line of its own.'
    if (command) draft.own(commandPath(), markdownPrompt(submit))
    return [trust]
  },

  remove(draft) {
    draft.edit(hooksPath(), (json) => removeHooks(json, places))
    draft.own(commandPath())
  },

  async examine() {
    const hooks = await examineHooks(readJson(hooksPath()), places)
    if (!hooks) return { installed: false, findings: [] }
    const path = join(codexHome(), 'config.toml')
    const config = attempt(() => parse(readIfThere(path) ?? ''))
    const features = v.is(featuresSchema, config) ? config.features : {}
    const off = ['hooks', 'codex_hooks']
      .filter((name) => features[name] === false)
      .map((name) => problem(`Hooks are turned off. Remove features.${name} from ${path}.`))
    return { installed: true, findings: [...hooks, ...off, note(trust)] }
  },
}
