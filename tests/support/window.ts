import { expect } from './e2e'

export const numberedPlan = `# Plan: Trim the cache

**Files:** 4 files | **Risk:** LOW | **Time:** ~20 min

## Steps
[1] Measure how often entries are read → src/cache/evict.ts
[2] Evict the entries that are read least → src/cache/evict.ts
[3] Call eviction from the nightly job → src/jobs/nightly.ts
[4] Write nine tests for eviction → src/cache/evict.test.ts
[5] Announce the feature in the changelog → CHANGELOG.md

## Out of scope
- A cache shared between servers

## Risks
- A rarely read entry may be costly to rebuild.
`

/** Chooses Review, Edit or Source in the header. A plan opens in Review, where typing changes nothing. */
export const switchTo = (page, mode) =>
  page.getByRole('radiogroup', { name: 'Mode' }).getByRole('radio', { name: mode }).check()

/** The window's parts, by the names that a screen reader gives them. */
export const partsOf = (page) => ({
  page,
  title: page.getByRole('heading', { level: 1 }),
  header: page.locator('main > header'),
  editor: page.locator('.cm-content'),
  plans: page.getByRole('list', { name: 'Plans' }).locator('[role=listitem][aria-label]'),
  steps: page.getByRole('listitem', { name: /^Step \d+:/ }),
  panel: page.getByRole('tabpanel'),
  dialog: page.getByRole('dialog'),
  statusBar: page.getByRole('contentinfo'),
  field: (name) => page.getByRole('textbox', { name, exact: true }),
  button: (name) => page.getByRole('button', { name, exact: true }),
  type: (text) => page.keyboard.insertText(text),
  async press(...keys) {
    const alt = process.platform === 'darwin' ? 'Control+Alt' : 'Alt'
    for (const key of keys)
      await page.keyboard.press(key.replace('Mod', 'ControlOrMeta').replace(/^Alt(?=\+.$)/, alt))
  },
})

/** Sends the verdict that the open dialog shows, by its key. */
export async function sendVerdict({ dialog, press }, name) {
  await expect(dialog.getByRole('button', { name, exact: true })).toBeEnabled()
  await press('Alt+s')
  await expect(dialog).toBeHidden()
}
