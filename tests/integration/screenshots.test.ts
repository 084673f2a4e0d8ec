import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { joinScreenshots } from '#shared/review/screenshots'
import { path, reviewing } from '../support/reviewing'
import { joinAsGuest } from '../support/sharing'

const png = (words, bytes = 0) =>
  Buffer.concat([Buffer.from(`\x89PNG\r\n\x1a\n${words}`, 'latin1'), Buffer.alloc(bytes)])
const named = (letter) => `${letter.repeat(20)}.png`

test('a screenshot reaches the agent as a path and guests as a picture, and is forgotten with its review', async () => {
  const other = 'docs/plans/other.md'
  const { box, owner, plan, invite, decide } = await reviewing({ [other]: '# Other\n' })
  const add = (connection, name, data, id = plan.id) =>
    connection.send('screenshot.add', { plan: id, name, base64: data.toString('base64') })
  const commenter = await joinAsGuest(box, await invite('comment'), 'Ana')
  const viewer = await joinAsGuest(box, await invite('view'), 'Ben')
  const get = (name) => viewer.connection.send('screenshot.get', { plan: plan.id, name })

  await add(commenter.connection, named('a'), png('first'))
  await add(commenter.connection, named('a'), png('swapped'))
  await add(
    owner,
    named('p'),
    png('private'),
    (await owner.send('project.open', { path: box.path(other) })).plan,
  )
  for (const [attempt, refusal] of [
    [() => add(viewer.connection, named('b'), png('')), 'takes a commenter'],
    [() => add(owner, named('a'), png('')), 'has that name'],
    [() => add(commenter.connection, named('p'), png('')), 'has that name'],
    [() => add(owner, '../host.json', png('')), 'not the name of a screenshot'],
    [() => add(owner, named('b'), Buffer.from('<svg onload="a()">')), 'not a PNG image'],
    [() => add(owner, named('b'), png('', 5 * 2 ** 20)), '5 MB at most'],
    [() => add(commenter.connection, named('b'), png('', 1.45 * 2 ** 20)), '1.4 MB at most'],
    [() => get(named('p')), 'not in the review'],
  ])
    await expect(attempt()).rejects.toThrow(refusal)
  expect(await get(named('a'))).toEqual({ base64: png('first').toString('base64') })

  const body = joinScreenshots('Like this', [named('a')])
  await commenter.connection.send('thread.add', {
    plan: plan.id,
    drafts: [{ id: 'one', target: { kind: 'plan' }, body }],
  })
  const [, file] = /!\[Screenshot\]\(<?(.+?)>?\)/.exec((await decide('revise')).feedback)
  expect(readFileSync(file)).toEqual(png('first'))
  await expect.poll(() => viewer.review().rounds).toHaveLength(1)
  expect(JSON.stringify(viewer.review())).not.toContain(JSON.stringify(file).slice(1, -1))
  expect(readdirSync(box.project, { recursive: true }).filter((name) => name.endsWith('.png'))).toEqual([])

  await owner.send('thread.add', { plan: plan.id, drafts: [{ id: 'two', target: { kind: 'plan' }, body }] })
  expect((await decide('approve')).feedback).toContain(file)
  for (const format of ['md', 'json', 'html']) {
    const files = await owner.send('export.render', { plans: [{ plan: plan.id }], format })
    const exported = files.map(({ base64 }) => Buffer.from(base64, 'base64')).join('')
    expect(exported).toContain('(a screenshot, left out)')
    expect(exported).not.toContain(named('a'))
  }

  await owner.send('forget.plans', { paths: [box.path(path)] })
  expect(existsSync(file)).toBe(false)
  expect(readdirSync(join(box.data, 'screenshots'))).toEqual([named('p')])
})

test('a screenshot in a draft outlasts the host', async () => {
  const { box, host, owner, plan } = await reviewing()
  const [name, base64] = [named('d'), png('draft').toString('base64')]
  const text = joinScreenshots('Unsent', [name])
  await owner.send('screenshot.add', { plan: plan.id, name, base64 })
  await owner.send('draft.save', { plan: plan.id, field: 'reply/one', text })
  await host.kill('SIGTERM')
  await box.serve()
  const again = box.connect()
  expect((await again.send('plan.open', { plan: plan.id })).drafts).toEqual({ 'reply/one': text })
  expect(await again.send('screenshot.get', { plan: plan.id, name })).toEqual({ base64 })
})
