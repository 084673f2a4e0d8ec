// The rules that read prose, against the ways in which people word one defect, and against its innocent twins.
import { describe, expect, it } from 'vitest'
import { check, checkAlone, context, gsdPlan, mustHaves, roadmap, sibling, task } from '../fixture'

const withTask = (children, options = {}, keys = {}) => check(gsdPlan(keys, [task(children)]), options)
const marked = (result, rule) => result.of(rule).map(({ at }) => at)
const severities = (result, rule) => result.of(rule).map(({ severity }) => severity)

describe('a key link', () => {
  const linked = (link, action) =>
    severities(
      withTask({ files: 'src/PostFeed.tsx', action }, {}, { must_haves: mustHaves({ link }) }),
      'key-link-unwired',
    )
  const toEndpoint =
    '{from: src/PostFeed.tsx, to: /api/feed, via: fetch in useEffect, pattern: "fetch.*api/feed"}'

  it.each([
    ['Create PostFeed with sample posts.', ['warning']],
    ['Do not call /api/feed yet.', ['warning']],
    ['Load posts from the feed endpoint.', []],
    ['Without a cache, fetch the posts.', []],
  ])('judges %j', (action, found) => expect(linked(toEndpoint, action)).toEqual(found))

  it('is not wired by a longer word', () => {
    const link = '{from: PostFeed, to: src/auth.ts, via: a hook}'
    expect(linked(link, 'Show the author.')).toEqual(['warning'])
    expect(linked(link, 'Check authentication.')).toEqual([])
  })
})

it.each([
  ['date-fns is added to package.json', 1],
  ['PostCard component created', 1],
  ['Uses Redux for state', 1],
  ['Zod schema defined for posts', 1],
  ['WebSocket ライブラリがインストール済み', 1],
  ['A new post is added to the top', 0],
  ['Use arrows for navigation', 0],
])('judges the truth %j', (truth, found) =>
  expect(check(gsdPlan({ must_haves: mustHaves({ truth }) })).of('truth-not-observable')).toHaveLength(found),
)

it.each(['UI looks good', 'Code is clean', '正しく見える', 'Всё работает правильно'])(
  'finds %j subjective',
  (done) => expect(withTask({ done }).brief).toEqual(['warning criterion-subjective']),
)

it('does not take one chance word for a requirement', () => {
  const requirements = '- [ ] **SHOP-01**: Moderators export abuse reports as CSV\n'
  expect(check(gsdPlan(), { requirements, roadmap: roadmap('SHOP-01') }).brief).toEqual([
    'warning requirement-without-task',
  ])
})

it.each([
  ['Infinite scroll instead of pagination', 'Add pagination controls.', ['pagination']],
  ['No Redux; keep state in context', 'Store posts in a Redux slice.', ['Redux']],
  ['Do not use localStorage for tokens', 'Save the token in localStorage.', ['localStorage']],
  ['Use PostgreSQL rather than MongoDB', 'Query posts from MongoDB.', ['MongoDB']],
  ['Card layout (not a table)', 'Render the posts in a table.', ['table']],
  ['Never use `axios`; use `fetch`', 'Load them with axios.get.', ['axios']],
  ['Polling (no WebSockets)', 'Open a WebSocket.', ['WebSocket']],
  ['Use date-fns, not moment', 'Show the moment loading starts.', []],
  ['Use date-fns, not moment', 'Replace the calls made with moment.', []],
  ['No Redux', 'State lives in context, unlike in Redux.', []],
])('holds the decision %j against %j', (decision, action, at) =>
  expect(
    marked(withTask({ action }, { context: context(`- **D-01:** ${decision}`) }), 'decision-contradicted'),
  ).toEqual(at),
)

describe('a deferred idea', () => {
  const built = (idea, children, decision = 'Nothing') =>
    marked(withTask(children, { context: context(decision, idea) }), 'deferred-idea-built')

  it.each([
    ['- **Post bookmarking** - phase 5', 'Add a button for bookmarking posts.', ['bookmarking posts']],
    ['1. Push notifications: later', 'Send a push notification.', ['push notification']],
    ['Live updates are deferred to v2.', 'Add live updates.', ['live updates']],
    ['| Idea | Why |\n|-|-|\n| Video uploads | Cost |', 'Support video upload.', ['video upload']],
    ['### Post scheduling\nPhase 6', 'Implement post scheduling.', ['post scheduling']],
    ['- Export to CSV', 'Add a CSV export button.', ['CSV export']],
    ['- Post editing', 'Add the post timestamp.', []],
    ['- Search', 'Add search terms to the log.', []],
  ])('%j is held against %j', (idea, action, at) => expect(built(idea, { action })).toEqual(at))

  it("of one word is found in a task's name", () =>
    expect(built('- Search functionality', { name: 'Add search' })).toEqual(['search']))

  it('is left to a person when a decision has its words too', () =>
    expect(
      built('- Dark mode', { action: 'Add dark mode.' }, '- **D-01:** Dark mode follows the system'),
    ).toEqual([]))
})

it.each([
  ['This is v1: static labels only.', ['blocker']],
  ['Use a placeholder count until a later phase.', ['blocker']],
  ['Hardcode the count; the query comes later.', ['blocker']],
  ['Leave the live count for a later phase.', ['blocker']],
  ['v1 ではスタブにする。', ['blocker']],
  ['Пока вернуть заглушку.', ['blocker']],
  ['For now, just show 0.', ['warning']],
  ['Stub out the query.', ['warning']],
  ['Show a placeholder until the count loads.', []],
  ['Use the v1 API client.', []],
])('weighs the reduction in %j', (words, found) => {
  const options = { context: context('- **D-01:** The count comes from the database') }
  expect(severities(withTask({ action: `Implement D-01. ${words}` }, options), 'decision-reduced')).toEqual(
    found,
  )
})

it.each([
  ['Add the feed', 'Verify the JWT in the browser.', ['blocker']],
  ['Add the feed', 'Validate the token in Feed.', ['blocker']],
  ['Add the feed', 'Verify the token.', ['warning']],
  ['Rank the feed', 'Sort by score.', ['warning']],
  ['Show authentication errors', 'Render the 401 message.', []],
  ['Add a login form', 'POST the credentials to /api/login.', []],
])('places %j, %j, in a component and its page', (name, action, found) => {
  const research =
    '## Architectural Responsibility Map\n\n| Capability | Primary Tier |\n|-|-|\n| Authentication | API |\n| Feed ranking | API |\n'
  const files = 'src/components/Feed.tsx, src/app/page.tsx, src/feed.css'
  expect(severities(withTask({ name, action, files }, { research }), 'wrong-tier')).toEqual(found)
})

it.each([
  ['Remove the metadata field from each post.', 'Read the metadata field.', 1],
  ['Drop EXIF data from images.', 'Read the EXIF data for the place.', 1],
  ['Truncate post.content to 140 characters.', 'Render the full original post.content.', 1],
  ['Remove the old feed route.', 'Read the old feed route.', 0],
])('compares %j with a plan that says %j', (action, other, found) => {
  const siblings = { '04-02': sibling('02', {}, { action: other }) }
  expect(withTask({ action }, { siblings }).of('data-stripped')).toHaveLength(found)
})

it.each([
  ['Do not use moment.js', 'Format with moment.js.', ['moment.js']],
  ['No `console.log` in production code', 'Add console.log for each line.', ['console.log']],
  ['## Forbidden\n- lodash\n- jQuery', 'Use lodash groupBy.', ['lodash']],
  ['`eval()` is forbidden', 'Call eval() on it.', ['eval']],
  ['Avoid Redux', 'Create a Redux store.', ['Redux']],
  ['Package manager: pnpm only', 'Run `yarn add zod`.', ['yarn']],
  ['Never call `alert()`', 'Add an alert banner.', []],
  ['Never use `any`', 'Render in any order.', []],
  ['Use pnpm, never yarn.', 'Fetch it from yarn.', []],
  ['## Forbidden\n- lodash\n\n## Allowed\n- Zod', 'Use Zod.', []],
])('holds the rule %j against %j', (claude, action, at) =>
  expect(marked(withTask({ action, verify: 'make' }, { claude }), 'claude-md-forbidden')).toEqual(at),
)

describe('PATTERNS.md', () => {
  const table =
    '## File Classification\n\n| File | Role | Closest Analog |\n|-|-|-|\n| `src/basket.ts` | controller | None |\n\n'
  const shared = (scope) => ({
    patterns: `${table}## Shared Patterns\n\n### Authentication\n**Source:** \`src/guard.ts\`\n**Apply to:** ${scope}\n`,
  })

  it.each(['All controller files', 'all services and controllers', '`src/basket.ts`'])(
    'applies a shared pattern to %j',
    (scope) =>
      expect(withTask({}, shared(scope)).found).toMatchObject([
        { rule: 'shared-pattern-omitted', dimension: '12', at: 'src/basket.ts' },
      ]),
  )

  it.each([
    ['All controller files', { read_first: 'src/guard.ts' }],
    ['All controller files', { action: 'Require authentication in total().' }],
    ['All controllers that write', {}],
    ['All models', {}],
  ])('leaves %j with %j to a person', (scope, children) =>
    expect(withTask(children, shared(scope)).outcome('12').outcome).toBe('human'),
  )

  it('gives analogs under Pattern Assignments too', () => {
    const patterns = '## Pattern Assignments\n\n### `src/basket.ts` (model)\n\n**Analog:** `src/list.ts`\n'
    expect(withTask({}, { patterns }).brief).toEqual(['warning analog-uncited'])
  })
})

it.each([
  ['cd web && npm test', ['warning verify-folder-missing']],
  ['npm --prefix web test', ['warning verify-folder-missing']],
  ['cd api && npm test', []],
  ['cd src && npm test', []],
  ['cd $ROOT && npm test', []],
])('looks for the folder of %j', (command, found) =>
  expect(withTask({ verify: `<automated>${command}</automated>` }, { tree: ['api'] }).brief).toEqual(found),
)

describe('a numbered plan', () => {
  const plan = (step, kill = '') =>
    `# План\n\n**Файлы:** 1 | **Риск:** HIGH\n\n## Kill Condition\n${kill}\n\n## Шаги\n[1] ${step}\n[2] Запустить тесты\n`

  it.each(['> нет', 'N/A', 'None.', 'Не требуется'])('has no kill condition in %j', (kill) =>
    expect(severities(checkAlone(plan('Создать a.py', kill)), 'kill-condition-missing')).toEqual(['blocker']),
  )

  it.each([
    ['Обновить обработчик → src/a.py', ['src/a.py']],
    ['Исправить баг в src/a.py', ['src/a.py']],
    ['Update the handler in src/a.py', ['src/a.py']],
    ['Новый обработчик → src/a.py', []],
    ['Fixtures for the handler → src/a.py', []],
  ])('needs the file of %j', (step, at) =>
    expect(marked(checkAlone(plan(step), { tree: [] }), 'file-to-modify-missing')).toEqual(at),
  )
})

it('does not pass a dimension that was examined only in part', () => {
  const outcome = (length) => {
    const ids = Array.from({ length }, (_, index) => `SHOP-${index + 1}`).join(', ')
    return check(gsdPlan({ requirements: `[${ids}]` }), { roadmap: roadmap(ids) }).outcome('1')
  }
  expect(outcome(100).outcome).toBe('passed')
  expect(outcome(101)).toMatchObject({
    outcome: 'human',
    reason: 'Only the first 100 requirements were examined.',
  })
})
