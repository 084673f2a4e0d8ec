import { execFileSync } from 'node:child_process'
import { expect, launchApp, test } from '../support/e2e'
import { partsOf, switchTo } from '../support/window'

const name = 'docs/plans/cache.md'

const steps = Array.from({ length: 60 }, (_, index) => `- Move table ${index} to the new cluster.\n`).join('')
const plan = `# Cache the search\n\n- Keep results in Redis for a minute.\n- Measure the hit rate.\n${steps}`

async function inRepository(box) {
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.email=test@example.com', ...args], {
      cwd: box.project,
      env: box.env,
      stdio: 'pipe',
    })
  box.write(name, plan)
  git('init')
  git('add', '.')
  git('commit', '-m', 'Plan')
  const { app, window } = await launchApp(box, box.path(name))
  const parts = partsOf(window)
  await switchTo(window, 'Edit')
  return {
    ...parts,
    app,
    git,
    saved: (text) => expect.poll(() => box.read(name)).toBe(text),
    async caretAfter(words) {
      await parts.editor.getByText(words).click()
      await parts.press('End')
    },
  }
}

test('a sentence outlasts a formatter and git in the middle of it', async ({ box }) => {
  const { page, editor, git, saved, caretAfter, type, press, button } = await inRepository(box)
  const notice = page.getByRole('alert')
  const sentence = plan.replace('minute.', 'minute. We should warm it.')

  await test.step('a formatter trims the space that was just saved', async () => {
    await caretAfter('for a minute.')
    await type(' We ')
    await saved(plan.replace('minute.', 'minute. We '))
    box.write(name, box.read(name).replace(/ +$/gm, ''))
    await expect(page.getByText('Another program changed this plan.')).toBeVisible()
    await page.keyboard.type('should warm it.')
    await saved(sentence)
    await expect(notice).toBeHidden()
    git('commit', '-am', 'Warm')
  })

  const whole = sentence.replace('rate.\n', 'rate.\n- Log every miss with its query.\n')
  await test.step('git checkout removes half of a new bullet', async () => {
    await caretAfter('the hit rate.')
    await type('\n- Log every mi')
    await expect.poll(() => box.read(name)).toContain('every mi')
    git('checkout', '.')
    await expect(editor).not.toContainText('every mi')
    expect(box.read(name)).toBe(sentence)
    await page.keyboard.type('ss with its query.')
    await saved(sentence.replace('rate.\n', 'rate.\nss with its query.\n'))
    await expect(notice).toContainText('- Log every mi')
    await press('Alt+k')
    await saved(whole)
  })

  await test.step('git stash pop brings back what git stash removed, once', async () => {
    git('stash')
    await expect(notice).toContainText('Log every miss with its query.')
    git('stash', 'pop')
    await expect(notice).toBeHidden()
    await expect(editor).toContainText('Log every miss')
    expect(box.read(name)).toBe(whole)
  })

  await test.step('typing goes on after words that come back, not before them', async () => {
    await caretAfter('table 1 to')
    await type(' Copy ')
    await expect.poll(() => box.read(name)).toContain('Copy')
    git('stash')
    await expect(editor).not.toContainText('Copy')
    git('stash', 'pop')
    await expect(editor).toContainText('Copy')
    await page.keyboard.type('it ')
    await expect.poll(() => box.read(name)).toContain('cluster. Copy it \n')
    box.write(name, whole)
    await expect(notice).toContainText('Copy it')
    await press('Alt+k')
    await expect(editor).toContainText('Copy it')
    await page.keyboard.type('first.')
    await saved(whole.replace('table 1 to the new cluster.', '$& Copy it first.'))
    box.write(name, whole)
    await expect(notice).toContainText('Copy it first.')
    await press('Alt+l')
    await expect(notice).toBeHidden()
  })

  await test.step('a notice leaves the caret’s line in view, and each passage has its own choice', async () => {
    await press('Mod+End', 'ArrowUp', 'End')
    await page.keyboard.type(' Then rest.')
    await expect.poll(() => box.read(name)).toContain('Then rest.')
    git('checkout', '.')
    await expect(notice.getByRole('listitem')).toHaveCount(2)
    await expect(editor.getByText('table 59')).toBeInViewport({ ratio: 0.9 })
    await button('Let go').last().click()
    await expect(notice.getByRole('listitem')).toHaveCount(1)
    await expect(notice).not.toContainText('Then rest')
    await button('Put back').click()
    await saved(whole)
  })
})

test('what a person typed is never written again unasked', async ({ box }) => {
  const { app, page, editor, git, saved, caretAfter, type, press } = await inRepository(box)
  await caretAfter('the hit rate.')
  await type('\n- The password is hunter2.')
  await expect.poll(() => box.read(name)).toContain('hunter2')

  const without = plan.replace('Redis', 'Valkey')
  box.write(name, without)
  await expect(editor).toContainText('Valkey')
  await expect(editor).not.toContainText('hunter2')
  await expect(page.getByRole('alert')).toContainText('hunter2')
  await press('Alt+l')
  await expect(page.getByRole('alert')).toBeHidden()
  await saved(without)

  await press('Mod+End')
  await type('- Ask the team first.\n')
  await saved(`${without}- Ask the team first.\n`)
  git('checkout', '-b', 'cache')
  git('commit', '-am', 'Ask')
  await app.close()
  git('checkout', '-')
  const other = '# Send receipts\n\n- Queue one mail per order, and retry it twice.\n- Attach an invoice.\n'
  box.write(name, other)
  await expect(partsOf((await launchApp(box, box.path(name))).window).title).toHaveText('Send receipts')
  expect((await box.run(['export', name, '--draft'])).stdout).toBe(other)
  expect(box.read(name)).toBe(other)
})
