import { expect, launchApp, test } from '../support/e2e'
import { numberedPlan, partsOf, sendVerdict, switchTo } from '../support/window'

const name = 'docs/plans/cache.md'

async function openCachePlan(box) {
  const { app, window } = await launchApp(box, box.path(name))
  const parts = partsOf(window)
  await expect(parts.steps.first()).toBeVisible()
  return { app, ...parts }
}

test.beforeEach(({ box }) => void box.write(name, numberedPlan))

test('the protocol’s example gives four renumbered steps, a kill condition and APPROVE', async ({ box }) => {
  const window = await openCachePlan(box)
  const { page, press, type, dialog, steps, field } = window
  await press('Mod+j')
  await type('del 5\ndel 9')
  await press('Enter')
  await expect(page.getByText('Line 2: There is no step 9.')).toBeVisible()
  await expect(page.getByRole('tab', { name: 'Threads', exact: true })).toBeVisible()

  await field('Review commands').fill('ad')
  await press('Tab')
  await type('after 2 Log each eviction')
  await expect(page.getByText('New step after “Evict the entries that are read least”')).toBeVisible()
  await expect(window.panel).toContainText(/Evict the entries.*Log each evictionpreview.*Call eviction/)

  await field('Review commands').fill(
    'del 5\nedit 4 Write five tests for eviction\nkill any test fails afterwards\ncomment Tests first, then code\nok',
  )
  await press('Enter')
  await expect(dialog.getByRole('region')).toContainText(/Tests first, then code[^]*APPROVE/)
  const approve = dialog.getByRole('button', { name: 'Approve' })
  await expect(approve).toBeEnabled()
  // Neither the key that ran the batch nor the key that saves a comment sends it, wherever the focus is.
  await press('Enter', 'Mod+Enter')
  await approve.focus()
  await press('Mod+Enter', 'Mod+Shift+Enter')
  expect((await box.run(['verify', name])).code).toBe(1)
  expect(box.read(name)).toBe(numberedPlan)

  await sendVerdict(window, 'Approve')
  await expect(field('Review commands')).toBeFocused()
  await expect(page.getByRole('listbox', { name: 'Completions' })).toBeHidden()
  await expect(steps).toHaveText([/Measure/, /Evict/, /Call eviction/, /Write five tests/])
  await expect(window.editor).toContainText('any test fails afterwards')
  expect(box.read(name).match(/^\[\d\]/gm)).toEqual(['[1]', '[2]', '[3]', '[4]'])
  expect((await box.run(['verify', name])).code).toBe(0)
})

test('two rounds by keyboard alone flag an ignored request and a change slipped in', async ({ box }) => {
  const window = await openCachePlan(box)
  const { page, press, type, field, header, dialog } = window
  const first = box.start(['review', name])
  await expect(header).toContainText('is waiting')

  await press('Mod+1', 'j', 'e')
  await expect(field('New title')).toBeFocused()
  await type('Evict the oldest entries first')
  await press('Mod+Enter', 'End', 'd')
  await type('Nobody reads it')
  await press('Mod+Enter', 'Mod+Shift+Enter')
  await sendVerdict(window, 'Request changes')
  const { code, stdout } = await first.done
  expect(code).toBe(3)
  expect(stdout).toMatch(/Nobody reads it[^]*Evict the oldest entries first[^]*REVISE/)

  box.write(
    name,
    numberedPlan
      .replace('Evict the entries that are read least', 'Evict the oldest entries first')
      .replace('from the nightly job', 'from the nightly job and on every deploy'),
  )
  const second = box.start(['review', name])
  await expect(
    page.getByText('Of 2 requests, 1 is met and 1 is untouched. 1 change was not asked for.'),
  ).toBeVisible()
  await expect(page.getByRole('tab', { name: 'Changes' })).toHaveAttribute('aria-selected', 'true')
  await expect(header).toContainText('is waiting')
  await expect(page.locator('.cm-outside').last()).toContainText('every deploy')
  for (const text of [
    /Request untouched.*Announce the feature/,
    /Met.*oldest/,
    /Changed unasked.*every deploy/,
  ]) {
    await expect(page.locator(':focus')).toContainText(text)
    await press('Alt+n')
  }

  await press('Mod+j')
  await type('ok')
  await press('Enter')
  await expect(dialog).toContainText('was left untouched')
  await expect(dialog.getByRole('button', { name: 'Approve' })).toBeDisabled()
  await press('Tab')
  await expect(dialog.getByRole('button', { name: 'Apply' })).toBeFocused()
  await press('Enter')
  await expect(dialog).not.toContainText('was left untouched')
  await sendVerdict(window, 'Approve')
  expect((await second.done).code).toBe(0)
  expect(box.read(name)).not.toContain('Announce the feature')
  await expect(header).toContainText('Verdict delivered')
  await expect(page.locator('.cm-outside')).toHaveCount(0)
})

test('a revision opens on its own round and its new findings, whatever was last looked at', async ({
  box,
  page,
}) => {
  const { press, type, panel, steps, header } = partsOf(page)
  await page.goto((await box.serve(name)).url)
  await steps.first().getByRole('heading').click()
  await press('Alt+m', 'd', 'Mod+4')
  await page.getByLabel('From').selectOption({ index: 1 })
  await expect(panel.getByRole('listitem')).toHaveText([/^Step 1 removed/])
  await press('Mod+3')
  await expect(panel).toContainText('What was checked')
  await press('End', 'Mod+j')
  await type('del 4')
  await press('Enter')
  const review = box.start(['review', name])
  await expect(header).toContainText('is waiting')
  await press('Mod+Shift+Enter')
  await sendVerdict(partsOf(page), 'Request changes')
  await review.done

  box.write(name, box.read(name).replace(/## Risks[^]*/, ''))
  await expect(panel.getByRole('listitem')).toHaveText([/Request untouched/, /Changed unasked/])
  await press('Mod+3')
  await expect(panel.getByRole('listitem').first()).toBeFocused()
})

test('Enter and Escape belong to an input method while it composes, and drafts survive a kill', async ({
  box,
}) => {
  const { app, page, press, field, dialog } = await openCachePlan(box)
  const devTools = await app.context().newCDPSession(page)
  const mod = process.platform === 'darwin' ? 4 : 2
  async function composeIn(label) {
    await expect(field(label)).toBeFocused()
    await devTools.send('Input.imeSetComposition', { text: 'かんじ', selectionStart: 3, selectionEnd: 3 })
    // An input method swallows the key, so the page hears it but no text comes of it.
    for (const [key, modifiers] of [
      ['Enter', 0],
      ['Enter', mod],
      ['Escape', 0],
    ])
      await devTools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, code: key, modifiers })
    await devTools.send('Input.insertText', { text: '漢字' })
    await expect(field(label)).toBeFocused()
    await expect(field(label)).toHaveValue(/^(comment )?漢字$/)
  }

  await press('Mod+p')
  await composeIn('Find a plan')
  await press('Escape', 'Mod+j')
  await page.keyboard.type('comment ')
  await composeIn('Review commands')
  await press('Mod+Shift+Enter')
  await field('Note').click()
  await composeIn('Note')
  await press('Escape')
  await expect(dialog).toBeHidden()
  await press('Mod+1', 'Home', 'j', 'c')
  await composeIn('Comment')
  await press('Mod+Enter', 'Mod+2', 'r')
  await composeIn('Reply')
  await press('Escape', 'Mod+1', 'j', 'c')
  await composeIn('Comment')

  const connection = box.connect()
  const { plan } = await connection.send('project.open', { path: box.path(name) })
  const saved = async () => Object.values((await connection.send('plan.open', { plan })).drafts)
  await expect.poll(async () => (await saved()).filter((text) => text.includes('漢字'))).toHaveLength(4)
  const closed = app.waitForEvent('close')
  process.kill(box.address().pid, 'SIGKILL')
  await closed
  box.write(name, numberedPlan.replace('[1] Measure', 'A line from the agent.\n\n[1] Measure'))

  const again = await openCachePlan(box)
  await expect(again.field('Comment')).toHaveValue('漢字')
  await expect(again.field('Review commands')).toHaveValue('comment 漢字')
  await expect(again.steps.nth(1)).toContainText('Unsent reply: 漢字')
  await again.button('Save').click()
  await expect(again.steps.nth(2)).toContainText(/Call eviction.*漢字/)
})

test('in Edit mode the list changes the text, one undoable change at a time', async ({ box }) => {
  const { page, press, type, steps, field, dialog } = await openCachePlan(box)
  await switchTo(page, 'Edit')
  await press('Mod+1', 'Alt+ArrowDown')
  await expect(steps).toHaveText([/Evict/, /Measure/, /Call/, /Write/, /Announce/])
  await press('e')
  await field('Title').fill('Count reads')
  await press('Escape')
  await expect(steps.nth(1)).toBeFocused()
  await press('e')
  await expect(field('Title')).toHaveValue('Count reads')
  await expect(field('Title')).toBeFocused()
  await press('Enter')
  await expect(steps.nth(1)).toBeFocused()
  await press('a')
  await expect(dialog.getByRole('textbox')).toBeFocused()
  await type('Log evictions → src/log.ts')
  await press('Enter')
  await expect(steps.nth(2)).toBeFocused()
  await press('End', 'd')
  await steps
    .nth(4)
    .getByRole('heading')
    .dragTo(steps.first(), { targetPosition: { x: 60, y: 10 } })
  await expect.poll(() => box.read(name)).toContain(`## Steps
[1] Write nine tests for eviction → src/cache/evict.test.ts
[2] Evict the entries that are read least → src/cache/evict.ts
[3] Count reads → src/cache/evict.ts
[4] Log evictions → src/log.ts
[5] Call eviction from the nightly job → src/jobs/nightly.ts

`)
  await press('Mod+1', ...Array(5).fill('Mod+z'))
  await expect.poll(() => box.read(name)).toBe(numberedPlan)

  const task = (command, rest) =>
    `<tasks>\n<task type="auto">\n  <name>Task 1: Trim</name>\n  <verify><automated>${command}</automated></verify>${rest}\n</task>\n</tasks>\n`
  box.write(name, task('npm test', ''))
  await expect(steps).toHaveCount(1)
  await switchTo(page, 'Edit')
  await press('Mod+1', 'Home', 'e')
  await expect(field('Verify')).toHaveValue('npm test')
  await field('Verify').fill('npm run lint')
  await field('Done').fill('It is small.')
  await press('Enter')
  await expect.poll(() => box.read(name)).toBe(task('npm run lint', '\n  <done>It is small.</done>'))
})

test('a phase is decided together, with a waiver and an override, and never for a text or message that changed', async ({
  box,
}) => {
  box.copyExample()
  const phase = '.planning/phases/04-checkout'
  const form = `${phase}/04-02-PLAN.md`
  const parts = partsOf((await launchApp(box, box.path(form))).window)
  const { page, press, type, field, dialog, panel, statusBar, plans } = parts
  await expect(statusBar).toContainText('1 blocker')
  await press('Mod+3')
  await expect(page.locator(':focus')).toContainText('Task 3 waits for a person')
  await press('w')
  await expect(field('Reason')).toBeFocused()
  await type('Someone will be there')
  await press('Enter')
  await expect(panel).toContainText(/Waived.*Someone will be there/)
  await expect(panel.getByRole('listitem', { name: /^Warning:/ }).first()).toBeVisible()
  await expect(panel.getByRole('listitem', { name: /^Blocker:/ })).toHaveCount(0)
  await press('Alt+a', 'Mod+j')
  await type('ok')
  await press('Enter')
  await expect(dialog.getByRole('region')).toContainText('which files_modified does not list')
  await expect(dialog.getByRole('button', { name: 'Approve' })).toBeEnabled()

  box.write(form, box.read(form).replace('three times', 'thirty times'))
  await expect(dialog).toContainText('The plan changed while you were reading it.')
  await expect(dialog.getByRole('button', { name: 'Approve' })).toBeDisabled()
  await parts.button('Read the new text').click()

  await parts.button('Finish review').click()
  await page.getByRole('radio', { name: /^Approve/ }).check()
  await page.getByRole('checkbox', { name: /The whole phase/ }).check()
  await expect(dialog).toContainText(/04-03 has \d blockers/)
  await field('Reason for overriding the blockers').fill('A spike')
  await expect(dialog.getByRole('region')).toContainText('A spike')

  // The dialog does not follow the phase's other plans, so only the host can notice this.
  const other = box.connect()
  const { plan } = await other.send('project.open', { path: box.path(`${phase}/04-01-PLAN.md`) })
  await other.send('thread.add', {
    plan,
    drafts: [{ id: 'late', target: { kind: 'plan' }, body: 'Also push' }],
  })
  await press('Alt+s')
  await expect(dialog).toContainText('The feedback changed since its preview')
  await expect(dialog.getByRole('region')).toContainText('Also push')
  await sendVerdict(parts, 'Approve (3 plans)')
  await expect(plans.filter({ hasText: 'Approved' })).toHaveCount(3)
  expect((await box.run(['verify', phase])).code).toBe(0)
})
