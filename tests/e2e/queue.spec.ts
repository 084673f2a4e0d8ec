import { existsSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { claude, gemini, planText, repository } from '../integration/agents/payloads'
import { expect, launchApp, test } from '../support/e2e'
import { partsOf } from '../support/window'

test('after everything was killed, the window opens the new plan and says whose each wait is', async ({
  box,
  page,
}) => {
  const worktree = box.path('.claude/worktrees/search')
  repository(box)('worktree', 'add', '-q', worktree)
  const server = await box.serve()
  const dead = gemini(box, { id: '84ad9088-6a8b' }).submit()
  const host = box.connect()
  await expect.poll(() => host.send('queue.follow', {})).toHaveLength(1)
  host.close()
  await Promise.all([dead.kill(), server.kill()])

  const { url } = await box.serve()
  claude(box, { id: '7b0c7623-add8', text: '# Search plan\n\n1. Add an index\n' }).submit({ cwd: worktree })
  // The app that a hook starts is given no path.
  await page.goto(url.replace(/&?path=[^&]*/, ''))
  await expect(partsOf(page).header).toContainText('Claude Code is waiting')
  await expect(page.getByText('bookshop · worktree search · session 7b0c7623')).toBeVisible()
  await expect(page.getByText('bookshop · session 84ad9088')).toBeVisible()
})

test('the app goes on with a new store when its data folder is deleted, and says so', async ({ box }) => {
  const path = box.write('docs/plans/cache.md', planText)
  const { window } = await launchApp(box, path)
  await expect(partsOf(window).steps).toHaveCount(2)
  // As a file manager deletes. Removing it file by file fails whenever Chromium writes there meanwhile.
  renameSync(box.data, join(box.folder, 'trash'))
  await expect.poll(() => existsSync(join(box.data, 'host.json'))).toBe(true)
  gemini(box, { folder: box.path('docs/plans') }).submit()
  await expect(partsOf(window).header).toContainText('Gemini CLI is waiting')
  await expect(window.getByText('was deleted or moved while Planroom')).toBeVisible()
})
