import type { ReadProblem } from '../../plan/model'
import type { Dimension, Severity } from '../model'
import { defineCommonRule } from '../rule'

function problemRule(
  about: { id: string; severity: Severity; summary: string; dimension?: Dimension },
  ...kinds: ReadProblem['kind'][]
) {
  return defineCommonRule({
    dimension: 'schema',
    ...about,
    *check({ plan }) {
      for (const { kind, ...problem } of plan.problems) {
        // Only GSD runs a plan by its frontmatter and tags; an agent reads any other plan as it stands.
        const harmless = plan.dialect !== 'gsd' && kind !== 'limit'
        if (kinds.includes(kind))
          yield { ...problem, subject: kind, severity: harmless ? 'warning' : undefined }
      }
    },
  })
}

export const readingRules = [
  problemRule(
    { id: 'too-large', severity: 'blocker', summary: 'A plan stays within the limits on size and nesting.' },
    'limit',
  ),
  problemRule(
    {
      id: 'yaml-invalid',
      severity: 'blocker',
      summary: 'The frontmatter is valid YAML between `---` lines, with no anchors. Outside GSD, a warning.',
    },
    'yaml-syntax',
    'yaml-anchor',
    'frontmatter-delimiter',
  ),
  problemRule(
    {
      id: 'yaml-ambiguous',
      severity: 'warning',
      summary: 'No key is repeated, and no unquoted value is cut short or turned into a map.',
    },
    'yaml-duplicate-key',
    'yaml-ambiguous',
  ),
  problemRule(
    { id: 'tag-unclosed', dimension: '2', severity: 'blocker', summary: 'Every tag is closed.' },
    'unclosed-tag',
  ),
  problemRule(
    { id: 'tag-stray', severity: 'warning', summary: 'Every closing tag has an opening one.' },
    'stray-tag',
  ),
  problemRule(
    { id: 'fence-unclosed', severity: 'warning', summary: 'Every code fence is closed.' },
    'unclosed-fence',
  ),
  defineCommonRule({
    id: 'plan-empty',
    dimension: 'schema',
    severity: 'warning',
    summary: 'A plan has some text.',
    *check({ plan: { text } }) {
      if (!/\S/.test(text)) yield { message: 'The plan is empty.', range: { from: 0, to: 0 } }
    },
  }),
]
