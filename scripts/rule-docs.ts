// Writes docs/reference/rules.md from the rules themselves: npx tsx scripts/rule-docs.ts
import { writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { findingsPerRule } from '#shared/checks/check'
import { dimensions, dimensionTitles, type Dimension } from '#shared/checks/model'
import type { Rule } from '#shared/checks/rule'
import { formalities } from '#shared/checks/importance'
import { rules } from '#shared/checks/rules'

const scopes: Record<Rule['scope'], string> = {
  gsd: 'GSD',
  phase: 'GSD phase',
  protocol: 'numbered',
  any: 'all',
}

const conditions: Partial<Record<Dimension, string>> = {
  '1': 'Reads ROADMAP.md and REQUIREMENTS.md. An archived phase uses the copies of its own milestone.',
  '3': 'The declared wave is the one in the frontmatter. The effective wave follows from `depends_on`, and is the one that GSD runs by. A live plan never clashes with one that has already run.',
  '4': 'A link may name a file, a component or an endpoint. Its pattern is parsed, but never run.',
  '7': "Reads the phase's CONTEXT.md. Decisions under “Claude's Discretion”, or tagged `informational`, `folded` or `deferred`, are not locked.",
  '8': 'Applies when the phase has a RESEARCH.md and `workflow.nyquist_validation` is on. Where config.json does not say, it is on if RESEARCH.md has a Validation Architecture section or the phase has a VALIDATION.md.',
  '10': 'Reads CLAUDE.md, `.claude/CLAUDE.md`, AGENTS.md and GEMINI.md at the root of the project.',
  protocol: 'The rules for numbered plans apply to prose plans too, if the settings ask for that.',
}

const row = ({ id, severity, scope, summary, guesses }: Rule) =>
  `| \`${id}\` | ${severity}${guesses ? ', guess' : ''}${formalities.has(id) ? ', form' : ''} | ${scopes[scope]} | ${summary.replaceAll('|', '\\|')} |`

function section(dimension: Dimension): string {
  const title = /\d/.test(dimension)
    ? `${dimension}. ${dimensionTitles[dimension]}`
    : dimensionTitles[dimension]
  const table = [
    '| Rule | Severity | Plans | What a good plan does |',
    '|---|---|---|---|',
    ...rules.filter((rule) => rule.dimension === dimension).map(row),
  ]
  return [`## ${title}`, conditions[dimension], table.join('\n')].filter(Boolean).join('\n\n')
}

export const rulesPage = `# Rules

<!-- Written by \`npx tsx scripts/rule-docs.ts\`. Edit the rules in shared/checks/rules instead. -->

A **blocker** stops an approval until it is fixed, waived or overridden. A **warning** or a note (**info**) does not.
\`.planroom.yml\` can change any rule's severity or switch it off, except \`too-large\`. A rule marked **guess** reads prose
for meaning, mostly in English, and shows its evidence. [Audits](../internals/audits.md#the-rules) says how often the rules are right.

Findings are listed by severity. Among equals, those about the code come first, and those of a rule marked **form** last.

A finding of a **GSD phase** rule is listed once, under the live plan that it fits best, and under any plan that is
checked by name. One rule lists at most ${findingsPerRule} findings in a plan, and then says that there are more.

The rules are grouped in **dimensions**, which are the sections below. The numbered ones are those of GSD's plan checker.

| Outcome of a dimension | Meaning |
|---|---|
| passed | Its rules ran, and found no blocker or warning |
| failed | There is a blocker or a warning, in this plan or about its whole phase |
| skipped | It does not apply, or what it needs is missing. The reason is given |
| needs a person | Nothing was found, but a machine cannot decide it alone, or one of its rules is switched off |

${dimensions.map(section).join('\n\n')}
`

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync(new URL('../docs/reference/rules.md', import.meta.url), rulesPage)
