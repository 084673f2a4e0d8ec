import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { createServer } from 'node:net'
import { describe, expect, test } from 'vitest'
import { resolveAnchor } from '#shared/review/anchors/anchors'
import { isAgents } from '#shared/review/documents'
import { hashText } from '#shared/review/text/hash'
import { sandbox } from '../support/integration'
import { joinAndRecord, rewriteInvites } from '../support/invites'
import { dialects, draftOn, draftsOf, rewrite, titles } from '../support/review'
import { openPlan } from '../support/sandbox'
import { joinAsGuest } from '../support/sharing'

const path = 'docs/plans/limits.md'

/** All letters, since some of an anchor's fields hold only those. */
const token = 'zqxhunterzqx'
const clean = dialects.markdown()
const leaky = dialects
  .markdown(titles.with(1, `${titles[1]} ${token}`))
  .replace('Rate limiting', `Rate limiting ${token}`)
  .replace('afterwards', `afterwards ${token}s`)
  .replace('send too much', `send ${token} too much`)
  .replace('An office', `<!-- REVIEW: ${token} -->\nAn office`)

async function hosting(text = leaky) {
  const box = sandbox()
  box.write(path, text)
  const host = await box.serve()
  const owner = box.connect()
  const plan = await openPlan(owner, box.path(path))
  const seen = () => ({ plan: plan.id, seen: hashText(plan.text.toJSON()) })
  const invite = (options = {}) => owner.send('invite.create', { plans: [plan.id], ...options })
  return {
    box,
    host,
    owner,
    plan,
    seen,
    invite,
    guest: async (name, options = {}) => joinAndRecord(box, (await invite(options)).link, name),
    add: (...drafts) => owner.send('thread.add', { plan: plan.id, drafts }),
    decide: (verdict, rest = {}) => owner.send('verdict.send', { plans: [seen()], verdict, ...rest }),
    async type(next) {
      rewrite(plan.doc, next)
      await expect.poll(() => box.read(path)).toBe(next)
    },
  }
}

const bodiesOf = (guest) => guest.review().threads.map(({ body }) => body)
const numbersOf = (guest) => guest.review().rounds.map(({ number }) => number)

describe('text that was deleted before the invite', () => {
  test('is in no history, round, thread, waiver or stance, unless the owner shares those', async () => {
    const { box, host, owner, plan, seen, invite, guest, add, decide, type } = await hosting()
    const onToken = (rest) => draftOn(plan.doc, `send ${token} too`, rest)
    await add({ id: 'sent', target: { kind: 'plan' }, body: `Take ${token} out.` })
    await decide('revise')
    await add(
      draftOn(plan.doc, 'Some callers', { body: 'Beside it' }),
      ...draftsOf(plan.doc, 'keep 1').map((draft) => ({ ...draft, body: 'Next step' })),
      ...draftsOf(plan.doc, `edit 2 A bucket for ${token}\nmove 4 after 2`),
      onToken({ id: 'detached', request: { kind: 'replace', text: `post ${token} too` } }),
      draftOn(plan.doc, 'one address', { id: 'closed', body: `Like ${token}.` }),
    )
    await owner.send('thread.set', { plan: plan.id, thread: 'closed', state: 'resolved' })
    await owner.send('stance.set', { ...seen(), stance: 'object', note: `It has ${token}.` })
    const leftOver = () => plan.findings?.find(({ rule }) => rule === 'review-comment-left')
    await expect.poll(leftOver).toBeDefined()
    await owner.send('finding.waive', { plan: plan.id, key: leftOver().key, reason: 'For now.' })
    await type(clean)

    const { link } = await invite({ role: 'edit' })
    const editor = await joinAndRecord(box, link, 'Editor')
    expect(bodiesOf(editor)).toEqual(['Beside it', 'Next step'])
    const { from, to } = resolveAnchor(editor.doc, editor.review().threads[0].target.anchor)
    expect(clean.slice(from, to)).toBe('Some callers')
    const asks = (name, input) => editor.connection.send(name, { plan: plan.id, ...input })
    await expect(asks('history.restore', { version: 1 })).rejects.toThrow('before your invite')
    await expect(asks('thread.apply', { threads: ['detached'] })).rejects.toThrow('before your invite')

    const [round] = await decide('revise')
    expect(round.feedback).toContain(token)
    await expect.poll(() => numbersOf(editor)).toEqual([2])
    expect(await asks('history.list')).toMatchObject([{ id: round.version }])
    expect(await asks('history.text', { version: round.version })).toBe(clean)
    expect(await editor.everything()).toContain('Beside it')
    expect(await editor.everything()).not.toContain(token)

    const trusted = await guest('Trusted', { history: true })
    expect(numbersOf(trusted)).toEqual([1, 2])
    expect(await trusted.everything()).toContain(`Take ${token} out.`)

    await host.kill()
    await box.serve()
    await add({ id: 'last', target: { kind: 'plan' }, body: 'After a restart' })
    await expect.poll(() => bodiesOf(editor)).toEqual(['Beside it', 'Next step', 'After a restart'])
    expect(await editor.everything()).not.toContain(token)
    expect(await (await joinAndRecord(box, link, 'Late')).everything()).not.toContain(token)
  })

  test('is not in the shared document after an approval removed it', async () => {
    const { plan, guest, add, decide } = await hosting(clean.replace('too much', `too much ${token}`))
    await add(draftOn(plan.doc, ` ${token}`, { request: { kind: 'delete' } }))
    await decide('approve')
    const viewer = await guest('Viewer', { role: 'view' })
    expect(viewer.text.toJSON()).toBe(clean)
    expect(await viewer.everything()).not.toContain(token)
  })

  test('is not in the title or the file’s status after another program removed it just now', async () => {
    const { box, plan, guest } = await hosting()
    box.write(path, clean.replace('Rate limiting', 'Rate limits'))
    const viewer = await guest('Viewer', { role: 'view' })
    await expect.poll(() => plan.status.outside).toBeDefined()
    const title = async () => (await viewer.connection.send('project.shared', {})).plans[0].title
    await expect.poll(title).toBe('Rate limits')
    expect(await viewer.everything()).not.toContain(token)
  })

  test('is not among the passages that a write set aside', async () => {
    const { box, plan, guest, type } = await hosting(clean)
    await type(clean.replace('send too', `send ${token} too`))
    box.write(path, clean.replace('send too', 'send far too'))
    await expect.poll(() => JSON.stringify(plan.status.setAside)).toContain(token)
    const editor = await guest('Editor', { role: 'edit' })
    await type(clean.replace('send too', 'send far, far too'))
    box.write(path, clean.replace('send too', 'send way too'))
    await expect.poll(() => editor.status.setAside).toHaveLength(1)
    await expect.poll(() => plan.status.setAside).toHaveLength(2)
    expect(await editor.everything()).not.toContain(token)
  })

  test('is not set aside with typing that an earlier guest sends late', async () => {
    const { box, plan, guest } = await hosting(clean.replace('send too', `send ${token} too`))
    const early = await guest('Early', { role: 'edit' })
    early.rooms.text.disconnect()
    early.text.insert(early.text.toJSON().indexOf(token) + token.length, ' extra')
    const rewritten = clean.replace('Some callers send too much.', 'Load is high.')
    box.write(path, rewritten)
    const late = await guest('Late', { role: 'edit' })
    box.write(path, `${rewritten}\nMore.\n`)
    await expect.poll(() => late.text.toJSON()).toContain('More.')
    early.rooms.text.connect()
    await expect.poll(() => JSON.stringify(early.status.setAside)).toContain(`${token} extra`)
    await expect.poll(() => JSON.stringify(plan.status.setAside)).toContain(`${token} extra`)
    expect(await late.everything()).not.toContain(token)
  })

  test('is not quoted by the comments that `planroom edit` leaves in the plan', async () => {
    const { box, owner, plan, guest, add, decide, type } = await hosting()
    await add(draftOn(plan.doc, `send ${token} too`, { body: 'Still a concern' }))
    await type(clean)
    const viewer = await guest('Viewer', { role: 'view' })
    box.start(['edit', path])
    await expect.poll(() => owner.send('queue.follow', {})).toHaveLength(1)
    await decide('revise')
    await expect.poll(() => viewer.text.toJSON()).toContain('Still a concern')
    expect(await viewer.everything()).not.toContain(token)
  })

  test('is not in the refusal of a request that clashes with an earlier one', async () => {
    const { plan, guest, add, type } = await hosting()
    await add(...draftsOf(plan.doc, 'keep 2'))
    await type(clean)
    const editor = await guest('Editor', { role: 'edit' })
    const drafts = draftsOf(editor.doc, 'del 2')
    await editor.connection.send('thread.add', { plan: plan.id, drafts })
    await expect(
      editor.connection.send('thread.apply', { plan: plan.id, threads: [drafts[0].id] }),
    ).rejects.toThrow('clashes')
    expect(await editor.everything()).not.toContain(token)
  })

  test('does not come with a comment that an earlier guest sends late', async () => {
    const { plan, guest, type, decide } = await hosting()
    const early = await guest('Early')
    const drafts = [
      draftOn(early.doc, 'Some callers', { body: 'Beside it' }),
      draftOn(early.doc, token, { body: 'On it', request: { kind: 'replace', text: `${token}s` } }),
    ]
    await type(clean)
    const late = await guest('Late')
    await early.connection.send('thread.add', { plan: plan.id, drafts })
    await decide('revise')
    await expect.poll(() => numbersOf(late)).toEqual([1])
    expect(bodiesOf(late)).toEqual(['Beside it', 'On it'])
    expect(await late.everything()).not.toContain(token)
    await expect.poll(() => early.review().threads).toMatchObject(drafts)
  })
})

test('a thread made after the invite keeps its quote for a guest who comes once the words are gone', async () => {
  const { box, plan, invite, add, type } = await hosting(clean)
  const { link } = await invite()
  await add(draftOn(plan.doc, 'Some callers send too much.'))
  await type(clean.replace('Some callers send too much.', ''))
  const [thread] = (await joinAsGuest(box, link, 'Guest')).review().threads
  expect(thread.target.anchor.quote).toBe('Some callers send too much.')
})

test('an invite stored before invites had a beginning or a label shares everything, as it did', async () => {
  const { box, host, owner, guest, decide } = await hosting()
  await decide('revise')
  const visitor = await guest('Guest', { history: true })
  await host.kill()
  rewriteInvites(box, `json_remove(value, '$.label', '$.beginnings')`)
  await box.serve()
  await decide('revise')
  await expect.poll(() => numbersOf(visitor)).toEqual([1, 2])
  expect((await owner.send('invite.list', {})).invites).toMatchObject([
    { history: true, label: expect.stringMatching(/^Link /) },
  ])
})

test('invites of one role have their own labels and guests, and one can be revoked alone', async () => {
  const { box } = await hosting()
  const share = (...args) => box.run(['share', path, ...args])
  const { url } = JSON.parse((await share('--label', 'Ana', '--json')).stdout)
  await share('--history')
  await joinAsGuest(box, url, 'Ana B')
  expect((await share('--list')).stdout).toMatch(
    /^Ana: can comment .*from the invite on, used by Ana B\n.*\nLink 1: .*with the earlier history, not used yet\n/,
  )
  expect(await share('--revoke', '--label', 'Anna')).toMatchObject({ code: 2, stdout: '' })
  expect((await share('--revoke', '--label', 'Ana')).stdout).toBe('Revoked 1 invite.\n')
  expect(JSON.parse((await share('--list', '--json')).stdout).invites).toMatchObject([{ label: 'Link 1' }])
})

test('a link whose port was taken is not live until the port is free again', async () => {
  const { box, host, owner, invite } = await hosting(clean)
  const { link } = await invite()
  const port = Number(new URL(link).port)
  await host.kill()
  const squatter = createServer()
  box.onClose(() => squatter.close())
  await once(squatter.listen(port, '127.0.0.1'), 'listening')
  await box.serve()
  const fresh = await invite()
  const problems = async () => (await owner.send('invite.list', {})).invites.map(({ problem }) => problem)
  expect(await problems()).toEqual([expect.stringContaining(`Port ${port}`), undefined])
  squatter.close()
  await expect.poll(problems).toEqual([undefined, undefined])
  for (const each of [link, fresh.link])
    expect((await joinAsGuest(box, each, 'Guest')).text.toJSON()).toBe(clean)
})

test('a link is listed, and can be revoked, after its plan’s file was taken by another plan, or is gone', async () => {
  const { box, guest } = await hosting(clean)
  const visitor = await guest('Guest', { label: 'Ana' })
  box.write(path, '# Salaries\n\n1. Raise them\n')
  await expect.poll(() => visitor.status.state).toBe('parked')
  expect((await box.run(['share', path, '--list'])).stdout).toMatch(/^Ana: .*its file no longer holds/)
  rmSync(box.path(path))
  expect((await box.run(['share', path, '--list'])).stdout).toMatch(/^Ana: /)
  expect(await box.run(['share', `${path}x`, '--revoke'])).toMatchObject({ code: 2, stdout: '' })
  expect((await box.run(['share', path, '--revoke'])).stdout).toBe('Revoked 1 invite.\n')
  await expect.poll(() => visitor.connection.state.kind).toBe('closed')
})

test('an invite made over unsaved edits gets later writes as the agent’s, without the words that were deleted', async () => {
  const withToken = clean.replace('too much', `too much ${token}`)
  const { box, plan, guest, decide } = await hosting(withToken)
  rmSync(box.path(path))
  await expect.poll(() => plan.status.state).toBe('deleted')
  rewrite(plan.doc, clean)
  await expect.poll(() => plan.rooms.typing.acknowledged).toBe(true)
  const editor = await guest('Editor', { role: 'edit' })
  const asks = (name, input = {}) => editor.connection.send(name, { plan: plan.id, ...input })
  async function lastWrite() {
    const { id } = (await asks('history.list')).findLast(isAgents)
    return asks('history.text', { version: id })
  }

  box.write(path, `${withToken}\nFirst.\n`)
  await expect.poll(() => box.read(path)).toBe(`${clean}\nFirst.\n`)
  expect(await lastWrite()).toBe(`${clean}\nFirst.\n`)
  await decide('revise')
  box.write(path, `${clean}\nSecond.\n`)
  await expect.poll(() => editor.text.toJSON()).toContain('Second.')
  expect(await lastWrite()).toBe(`${clean}\nSecond.\n`)
  expect(await editor.everything()).not.toContain(token)
})
