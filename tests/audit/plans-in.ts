import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { normalise } from '#shared/plan/text'

/** The plans under a folder, in a fixed order: GSD's by their name, and any other Markdown that is no agent's guide. */
export const plansIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => (name.includes('.planning') ? /PLAN\.md$/ : /(?<!CLAUDE|AGENTS)\.md$/).test(name))
    .sort()
    .map((name) => ({ name, text: normalise(readFileSync(join(folder, name), 'utf8')) }))
    .filter(({ text }) => text.length > 200)
