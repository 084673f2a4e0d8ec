const fence = '```'

export const task = (number, name, action = 'Write it.') => `<task type="auto">
  <name>Task ${number}: ${name}</name>
  <files>src/${number}.ts</files>
  <action>${action}</action>
  <verify><automated>npm test</automated></verify>
  <done>It works.</done>
</task>`

export const gsd = (...tasks) => `---
phase: 04-basket
plan: 02
type: execute
wave: 1
depends_on: ["04-01"]
requirements: [BAG-01, BAG-02]
must_haves:
  truths:
    - "A shopper can empty the basket"
  artifacts:
    - path: src/basket.ts
      provides: Basket state
  key_links:
    - from: src/page.ts
      to: src/basket.ts
      via: import
user_setup:
  - service: till
    why: Payments
---

<objective>
Keep a basket between visits. It lives in local storage.
</objective>

<tasks>

${tasks.join('\n\n')}

</tasks>

<output>
Write the summary.
</output>
`

export const numbered = `# План: кэш корзины

**Файлы:** 3 файла | **Риск:** HIGH | **Время:** ~25 мин

## Шаги
[1] Описать формат → docs/cache.md
[2] Написать сохранение → src/save.ts, src/load.ts
[3] Добавить 6 тестов в test_cache.py
[4] Подключить к странице

## Что НЕ входит
- Синхронизация

## Риски
- Переполнение хранилища
`

const each = (count, write, separator = '\n') =>
  Array.from({ length: count }, (_, index) => write(index + 1)).join(separator)
const prose = (steps) =>
  `# Basket\n\n## Context\n\n1. It is lost on reload.\n\n## Steps\n\n${steps}\n\n## Verification\n\n- [ ] Reload the page\n`

/** One plan for each way of writing steps. */
export const notations = {
  tasks: gsd(
    task(1, 'Store'),
    '<task type="checkpoint:human-verify">\n  <what-built>The basket</what-built>\n</task>',
    task(3, 'Load', `\n${fence}ts\nload<Bag>()\n${fence}\n`),
    task(4, 'Show'),
  ),
  'task headings in a GSD plan': gsd(each(3, (n) => `### Task ${n}: Part ${'abc'[n - 1]}\n\nDo it.`, '\n\n')),
  numbered,
  'step headings between rules': prose(
    each(
      4,
      (n) => `### Step ${n}: Build ${n}\n\n**File:** \`src/${n}.ts\`\n\n${fence}sh\n# ${n}\n${fence}`,
      '\n\n---\n\n',
    ),
  ),
  'numbered headings': prose(each(3, (n) => `### ${n}. Build ${n}\n\nText.`, '\n\n')),
  'a list that reaches ten': prose(each(9, (n) => `${n}. Build ${n}\n   1. Inner`)),
  'bold paragraphs': prose(each(3, (n) => `**Step ${n}: Build ${n}**\n\nText.`, '\n\n')),
  'Japanese headings': `# 計画\n\n## 実装手順\n\n${each(3, (n) => `### ステップ${'１２３'[n - 1]}：保存${n}\n\n本文。`, '\n\n')}\n`,
  'checkboxes under phases': `# Basket\n\n${each(2, (p) => `## Phase ${p}: Part\n\n${each(2, (n) => `- [x] Task: Build ${p}${n}\n    - [x] Inner`)}`, '\n\n')}\n`,
  'checkboxes with sub-steps': `# Plan\n\n${each(3, (n) => `- [ ] ${n}. Build ${n}\n  - [ ] ${n}.1 Inner`, '\n\n')}\n`,
  'checkboxes numbered by group': each(
    2,
    (p) => `## ${p}. Group\n${each(2, (n) => `- [ ] ${p}.${n} Build ${p}${n}`)}`,
    '\n\n',
  ),
  'task ids': `# Tasks: Basket\n\n${each(3, (n) => `- [ ] T00${n} [P] Build ${n}`)}\n`,
  'a table': prose(`| # | Step | Status |\n|---|---|---|\n${each(3, (n) => `| ${n} | Build ${n} | ✅ |`)}`),
  'a numbered plan in a fence': `Here it is:\n\n${fence}markdown\n${numbered}${fence}\n\nShall I start?\n`,
  'bold numbered steps with a kill condition': `# Plan\n**Kill Condition:** if it is slow\n\n${each(3, (n) => `**[${n}] Build ${n}** → ${n}.ts`)}\n`,
  bullets: `# Basket\n\n## Key changes\n${each(3, (n) => `- Build ${n}`)}\n`,
  todos: `---\nname: Basket\ntodos:\n${each(3, (n) => `  - id: t${n}\n    content: Build ${n}\n    status: pending`)}\nisProject: false\n---\n\n# Basket\n`,
}
