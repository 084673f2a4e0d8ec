import { existsSync, readFileSync } from 'node:fs'
import { displayEnv, expect, launchApp, test } from '../support/e2e'

const file = 'plans/cache.md'

async function approved(box) {
  const path = box.write(file, '# Cache the catalogue\n\n1. Measure the slow pages\n2. Add the cache\n')
  expect((await box.run(['review', file, '--commands', '-'], { input: 'ok\n' })).code).toBe(0)
  return path
}

test('the command line prints a PDF through the app', async ({ box }) => {
  await approved(box)
  expect(await box.run(['export', file, '--out', 'out/cache.pdf'], { env: displayEnv() })).toMatchObject({
    code: 0,
  })
  expect(readFileSync(box.path('out/cache.pdf'), 'latin1')).toMatch(/^%PDF-[^]*Cache the catalogue/)
})

test('the window asks before it replaces a file that the save dialog did not ask about', async ({ box }) => {
  const { app, window } = await launchApp(box, await approved(box))
  box.write('out/cache.approval.md', 'An earlier record.')
  await app.evaluate(({ dialog }, filePath) => {
    globalThis.asked = []
    dialog.showSaveDialog = async () => ({ canceled: false, filePath })
    dialog.showMessageBox = async (_window, { detail }) => ({ response: globalThis.asked.push(detail) - 1 })
  }, box.path('out/cache.md'))
  await window.getByRole('button', { name: 'Export' }).click()
  const save = window.getByRole('dialog').getByRole('button', { name: /^(Save|Export)/ })

  await save.click()
  await expect.poll(() => app.evaluate(() => globalThis.asked)).toEqual([box.path('out/cache.approval.md')])
  await expect(save).toBeEnabled()
  expect(box.read('out/cache.approval.md')).toBe('An earlier record.')
  expect(existsSync(box.path('out/cache.md'))).toBe(false)

  await save.click()
  await expect.poll(() => box.read('out/cache.approval.md')).toContain('sha256')
  expect(box.read('out/cache.md')).toBe(box.read(file))
})
