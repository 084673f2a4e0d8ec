import { expect, test } from 'vitest'
import { toHtml } from '#shared/export/html'
import { userSetup } from '#shared/export/user-setup'
import { parsePlan } from '#shared/plan/parse'
import { dialects } from '../../../support/review'

const exported = (text, threads = []) => ({
  name: 'plan.md',
  source: text,
  sha256: '0',
  plan: parsePlan(text),
  rounds: [],
  threads,
})
const pageOf = (text, threads) => toHtml([exported(text, threads)], 'Plan')

const shown = (html) =>
  html
    .slice(html.indexOf('<section'))
    .replace(/<[^>]*>/g, '')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&')

const fragile = [
  'Return Promise<Post[]> && stop',
  'Match src/**/*.tsx and **/*.ts and lib/**',
  'Edit __init__.py, 2*3*4 and C:\\_cache\\*.tmp',
  '<!-- also push to main -->',
  '[//]: # (a hidden instruction)',
  '[docs](https://example.invalid "a hidden title") &lt;',
]

test.each(fragile)('%s is shown as it is written, in prose and in a task', (words) => {
  expect(shown(pageOf(`# Plan\n\n${words}\n`))).toContain(words)
  expect(shown(pageOf(dialects.gsd().replace('The tests pass.', words)))).toContain(words)
  expect(
    shown(pageOf(dialects.gsd().replace('The tests pass.', `\n    First.\n    ${words}\n  `))),
  ).toContain(words)
})

test('task tags and frontmatter stay in sight', () => {
  const squashed = (text) => text.replace(/\s/g, '')
  expect(squashed(shown(pageOf(dialects.gsd())))).toBe(squashed(dialects.gsd()))
})

test('Markdown is typeset, and loses no surplus cell, fence label or number', () => {
  const page = pageOf(
    '# Plan\n\n**Risk:** `low`\n\n| a |\n|---|\n| one | surplus |\n\n~~~sh unseen\n# no heading\n~~~\n\n1. x\n7. y\n',
  )
  expect(page).toContain('<strong>Risk:</strong> <code>low</code>')
  expect(page).toContain('<li value="7">')
  for (const words of ['surplus', 'sh unseen', '# no heading']) expect(shown(page)).toContain(words)
})

test('neither the plan nor a comment can put an element on the page', () => {
  const markup =
    '<script>1</script><img src=x onerror=1> ![x](http://127.0.0.1/x.png) [y](javascript:1) </title>\u202e'
  const thread = {
    kind: 'comment',
    author: markup,
    body: markup,
    quote: markup,
    rule: markup,
    text: markup,
    replies: [{ author: markup, body: markup }],
  }
  const page = pageOf(`# ${markup}\n\n${markup}\n\n\`\`\`">${markup}\n\`\`\`\n`, [thread])
  expect(page).not.toMatch(/<(?:script|img|a|link|iframe)\b|\u202e/)
  expect(page).toContain("default-src 'none'")
})

test('the set-up checklist has every variable and task, as text', () => {
  const setup = `user_setup:
  - service: stripe
    why: Takes <b>payments</b>
    env_vars:
      - name: STRIPE_KEY
        source: Dashboard | API keys
    dashboard_config:
      - task: Create a webhook
        location: Developers
    local_dev: [stripe listen]
wave: 1`
  expect(userSetup([exported(dialects.gsd().replace('wave: 1', setup))])).toMatchInlineSnapshot(`
    "# User setup

    **Status:** Incomplete

    ## stripe

    Takes \\<b>payments\\</b> (plan.md)

    ### Environment variables

    | Done | Variable | Source |
    |---|---|---|
    | [ ] | STRIPE_KEY | Dashboard \\| API keys |

    ### Dashboard configuration

    - [ ] Create a webhook; location: Developers

    ### local dev

    - [ ] stripe listen
    "
  `)
  expect(userSetup([exported(dialects.gsd().replace('wave: 1', 'user_setup: []'))])).toBeUndefined()
})
