import { writeFileSync } from 'node:fs'
import { ownerLink } from '#shared/protocol/link'
import { expect, launchApp, test } from '../support/e2e'
import { openPlan } from '../support/sandbox'
import { relayToken, startRelayNode } from '../support/sharing'
import { switchTo } from '../support/window'

const file = 'plans/cache.md'
const plan = (rollout = 'Roll it out.') =>
  `# Cache the catalogue\n\n## Steps\n\n1. Measure the slow pages\n2. Add the cache\n3. Expire it on writes\n\n## Rollout\n\n${rollout}\n`
const crlf = (text) => text.replaceAll('\n', '\r\n')

const editorOf = (page) => page.getByRole('textbox', { name: 'Plan text' })

async function join(browser, link, name) {
  const page = await (await browser.newContext()).newPage()
  await page.goto(link)
  await page.getByLabel('Your name').fill(name)
  await page.keyboard.press('Enter')
  await expect(editorOf(page)).toContainText('Cache the catalogue')
  return page
}

/** The copies of the rooms that a guest's browser has stored, as text. They are written a moment after the plan shows. */
const storedCopies = (page) =>
  page.evaluate(async () => {
    const result = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)))
    let text = ''
    for (const { name } of await indexedDB.databases()) {
      const database = await result(indexedDB.open(name))
      for (const update of await result(database.transaction('updates').objectStore('updates').getAll()))
        text += new TextDecoder().decode(update)
      database.close()
    }
    return text
  })

async function typeAfter(page, line, text) {
  await switchTo(page, 'Edit')
  await editorOf(page).locator('.cm-line', { hasText: line }).click()
  await page.keyboard.press('End')
  await page.keyboard.type(text, { delay: 15 })
}

async function comment(page, text) {
  await page.keyboard.press('ControlOrMeta+j')
  await page.keyboard.type(`comment ${text}`)
  await page.keyboard.press('Enter')
}

test('the owner and two guests work on one CRLF plan while a script rewrites it', async ({
  box,
  browser,
}) => {
  const path = box.write(file, crlf(plan()))
  const { window: owner } = await launchApp(box, path)
  await owner.getByRole('button', { name: 'Invite' }).click()
  await owner.getByRole('dialog').getByRole('radio', { name: /^Edit/ }).check()
  await owner.getByRole('button', { name: 'Create link' }).click()
  const link = await owner.getByLabel('Invite link').inputValue()
  await owner.keyboard.press('Escape')
  const [first, second] = [await join(browser, link, 'First'), await join(browser, link, 'Second')]
  const pages = [owner, first, second]

  async function rewrite() {
    for (let stage = 1; stage <= 3; stage++) {
      writeFileSync(path, box.read(file).replace(/Roll it out.*/, `Roll it out in ${stage} stages.`))
      await expect(editorOf(owner)).toContainText(`${stage} stages`)
    }
  }
  await Promise.all([
    typeAfter(owner, 'Measure the', ' at peak'),
    typeAfter(first, 'Add the cache', ' in memory'),
    typeAfter(second, 'Expire it', ' and nightly'),
    rewrite(),
  ])
  const merged = plan('Roll it out in 3 stages.')
    .replace('pages', 'pages at peak')
    .replace('the cache\n', 'the cache in memory\n')
    .replace('writes', 'writes and nightly')
  await expect.poll(() => box.read(file)).toBe(crlf(merged))
  for (const page of pages)
    for (const words of ['at peak', 'in memory', 'and nightly', '3 stages'])
      await expect(editorOf(page)).toContainText(words)

  await expect(editorOf(owner).locator('.cm-ySelectionInfo')).toHaveText(['First', 'Second'])
  await expect(
    owner.getByRole('article').filter({ hasText: 'Add the cache' }).getByLabel('Here: First'),
  ).toBeVisible()
  await first.keyboard.press('ControlOrMeta+z')
  await expect(editorOf(second)).not.toContainText('in memory')
  await expect(editorOf(first)).toContainText('and nightly')

  await comment(owner, 'Keep it small')
  await comment(first, 'Bound its size')
  await comment(second, 'Warm it on start')
  await owner.getByRole('button', { name: 'New comment from Second' }).click()
  await expect(owner.getByRole('tab', { name: /Threads/ })).toHaveAttribute('aria-selected', 'true')
  await second.getByRole('button', { name: 'Approve or object' }).click()
  await second
    .getByRole('dialog')
    .getByRole('radio', { name: /^Object/ })
    .check()
  await second.getByLabel('Note').fill('No way back')
  await second.getByRole('button', { name: 'Send stance' }).click()
  await expect(first.getByRole('list', { name: 'Stances' })).toContainText('Objects')

  await owner.getByRole('button', { name: 'Finish review' }).click()
  await expect(owner.getByRole('dialog')).toContainText('No way back')
  await owner.getByRole('button', { name: 'Request changes' }).click()
  const { review } = await openPlan(box.connect(), path)
  await expect.poll(() => review().rounds).toHaveLength(1)
  for (const words of [
    'Keep it small',
    'Bound its size',
    'Warm it on start',
    'Test Owner',
    'First',
    'Second',
  ])
    expect(review().rounds[0].feedback).toContain(words)

  await owner.getByRole('button', { name: 'Invite' }).click()
  await owner.getByRole('button', { name: 'Revoke' }).click()
  await expect(first.getByText('This invite was revoked')).toBeVisible()
})

test('a guest works on through the host’s absence and a reload, and can be followed', async ({
  box,
  browser,
  page: owner,
}) => {
  const path = box.write(file, plan(`${'Wait.\n\n'.repeat(200)}Roll it out.`))
  const server = await box.serve()
  const relay = await startRelayNode(box)
  const shared = await box.run([
    'share',
    file,
    '--role',
    'edit',
    '--relay',
    relay.origin,
    '--token',
    relayToken,
  ])
  const guest = await join(browser, shared.stdout.trim(), 'Traveller')
  await server.kill()
  await expect(guest.getByText('Offline', { exact: true })).toBeVisible()
  await typeAfter(guest, 'Add the cache', ' on a train')
  await comment(guest, 'Written offline')

  await guest.reload()
  await expect(editorOf(guest)).toContainText('on a train')
  await guest.getByRole('tab', { name: /Threads/ }).click()
  await expect(guest.getByText('Written offline')).toBeVisible()
  await typeAfter(guest, 'Expire it', ' in a tunnel')

  await box.serve()
  await expect
    .poll(() => box.read(file))
    .toContain('2. Add the cache on a train\n3. Expire it on writes in a tunnel\n')
  const { review } = await openPlan(box.connect(), path)
  await expect
    .poll(() => review().threads.map(({ body, author }) => [body, author.name]))
    .toEqual([['Written offline', 'Traveller']])

  await owner.goto(ownerLink(box.address(), path))
  await owner.getByRole('button', { name: 'Follow Traveller' }).click()
  await guest.keyboard.press('ControlOrMeta+End')
  await expect(editorOf(owner).getByText('Roll it out.')).toBeInViewport()
})

test('a guest who knows the rooms by older names finds the review, and a refusal erases nothing unsent', async ({
  box,
  browser,
}) => {
  const path = box.write(file, plan())
  const server = await box.serve()
  const relay = await startRelayNode(box)
  const shared = await box.run(['share', file, '--relay', relay.origin, '--token', relayToken])
  const guest = await join(browser, shared.stdout.trim(), 'Traveller')
  await expect.poll(() => storedCopies(guest)).toContain('Add the cache')
  await server.kill()
  await guest.evaluate(() => {
    for (const [key, value] of Object.entries(localStorage))
      localStorage.setItem(key, value.replace('/guests"', '/review"'))
  })
  await guest.reload()
  await expect(editorOf(guest)).toContainText('Add the cache')
  await box.serve()
  const owner = box.connect()
  const { id } = await openPlan(owner, path)
  const drafts = [{ id: 'a', target: { kind: 'plan' }, body: 'Welcome back' }]
  await owner.send('thread.add', { plan: id, drafts })
  await expect(guest.getByRole('tab', { name: 'Threads 1' })).toBeVisible()

  const [ending] = (await owner.send('invite.list', {})).invites
  // A second invite keeps the host on the relay, to refuse the first.
  await owner.send('invite.create', { plans: [id], relay: { url: relay.origin, token: relayToken } })
  await relay.kill()
  await expect(guest.getByText('Offline', { exact: true })).toBeVisible()
  await comment(guest, 'Never sent')
  await owner.send('invite.revoke', { invite: ending.id })
  await startRelayNode(box, '--port', String(relay.port))
  await expect(guest.getByText('expired or was revoked').first()).toBeVisible()
  expect(await guest.evaluate(() => Object.values(localStorage).join())).toContain('Never sent')
})

test('the app opens someone else’s link after a confirmation, with nothing of the owner’s', async ({
  box,
}) => {
  box.write(file, plan())
  const link = (await box.run(['share', file])).stdout.trim()
  const { app, window } = await launchApp(box, box.project)
  await app.evaluate(({ dialog }) => {
    globalThis.asked = []
    dialog.showMessageBox = async ({ message }) => ({
      response: globalThis.asked.push(message) === 1 ? 1 : 0,
    })
  })
  const ask = () => window.evaluate((invite) => globalThis.planroom.join(invite), link)
  await ask()
  expect(app.windows()).toHaveLength(1)
  const [guest] = await Promise.all([app.waitForEvent('window'), ask()])
  expect(await app.evaluate(() => globalThis.asked[1])).toContain(new URL(link).host)

  await guest.getByLabel('Your name').fill('Visitor')
  await guest.keyboard.press('Enter')
  await expect(editorOf(guest)).toContainText('Cache the catalogue')
  await expect(guest.getByText('You can comment')).toBeVisible()
  expect(guest.url()).toMatch(/^app:\/\/planroom\//)
  expect(await guest.evaluate(() => typeof globalThis.planroom)).toBe('undefined')
  const blocked = await guest.evaluate(
    (port) =>
      new Promise((resolve) => {
        addEventListener('securitypolicyviolation', ({ effectiveDirective }) => resolve(effectiveDirective))
        new WebSocket(`ws://127.0.0.1:${port}/control`).onopen = () => resolve('nothing')
      }),
    box.address().port,
  )
  expect(blocked).toBe('connect-src')
})

test('another web page cannot use the host, even with its token', async ({ box, page }) => {
  await box.serve()
  const { port, token } = box.address()
  await page.goto(`${(await startRelayNode(box)).origin}/health`)
  const opened = await page.evaluate(
    (url) =>
      new Promise((resolve) =>
        Object.assign(new WebSocket(url), { onopen: () => resolve(true), onerror: () => resolve(false) }),
      ),
    `ws://127.0.0.1:${port}/control?token=${token}&v=1`,
  )
  expect(opened).toBe(false)
})
