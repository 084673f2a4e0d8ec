import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { normalise } from '#shared/plan/text'
import { rulesPage } from '../../../scripts/rule-docs'

it('has a rule page that is current (npx tsx scripts/rule-docs.ts writes it)', () => {
  expect(normalise(readFileSync(new URL('../../../docs/reference/rules.md', import.meta.url), 'utf8'))).toBe(
    rulesPage,
  )
})
