import { execFileSync } from 'node:child_process'

const fromTemplate = (steps, risk) => `# Implementation Plan

**Files:** 4 files | **Risk:** LOW | **Time:** ~20 min

## Steps
${steps.map((step, index) => `[${index + 1}] ${step}`).join('\n')}

## Out of scope
- Anything else

## Risks
- ${risk}
`

/** Two plans from one template, with one title. */
export const cachePlan = fromTemplate(
  [
    'Measure how often entries are read → src/cache/evict.ts',
    'Evict the entries that are read least → src/cache/evict.ts',
    'Call eviction from the nightly job → src/jobs/nightly.ts',
    'Write nine tests for eviction → src/cache/evict.test.ts',
  ],
  'A rarely read entry may be costly to rebuild.',
)

export const loginPlan = fromTemplate(
  [
    'Store a passkey for each reader → src/login/keys.ts',
    'Offer it on the sign-in page → src/login/page.ts',
    'Retire passwords after a month → src/login/retire.ts',
    'Test a lost device → src/login/keys.test.ts',
  ],
  'Old browsers have no passkeys.',
)

/** A repository whose PLAN.md is about the cache on `main`, which is checked out, and about logins on `login`. */
export function twoBranches(box) {
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.email=owner@example.com', ...args], {
      cwd: box.project,
      env: box.env,
      stdio: 'pipe',
    })
  const commit = (text) => {
    box.write('PLAN.md', text)
    git('add', 'PLAN.md')
    git('commit', '-m', 'Plan')
  }
  git('init', '-b', 'main')
  commit(cachePlan)
  git('switch', '-c', 'login')
  commit(loginPlan)
  git('switch', 'main')
  return { git, path: box.path('PLAN.md') }
}
