import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { joinScreenshots } from '#shared/review/screenshots'
import { screenshotHandlers } from '../../../electron/host/review/screenshots'
import { openStore } from '../../../electron/host/store/open'
import { records } from '../../../electron/host/store/records'
import { sandbox } from '../../support/integration'

const named = (key) => `${String(key).padStart(20, '0')}.png`
const base64 = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1').toString('base64')

function review() {
  const box = sandbox()
  vi.stubEnv('PLANROOM_HOME', box.data)
  vi.useFakeTimers({ toFake: ['Date'] })
  const store = openStore(join(box.folder, 'store.db'))
  onTestFinished(() => {
    store.close()
    vi.useRealTimers()
    vi.unstubAllEnvs()
  })
  const plan = { id: 'plan', review: { threads: [], rounds: [] } }
  const handlers = screenshotHandlers({ store, openPlan: () => plan })
  return {
    store,
    plan,
    add: (key, role = 'owner') =>
      void handlers['screenshot.add'](
        { plan: 'plan', name: named(key), base64 },
        { person: { id: role, role } },
      ),
    files: () => readdirSync(join(box.data, 'screenshots')).toSorted(),
  }
}

test('a screenshot that nothing holds is erased after an hour, and no other', () => {
  const { store, plan, add, files } = review()
  const holding = (key) => joinScreenshots('Look', [named(key)])
  for (const key of ['comment', 'draft', 'unused', 'verdict']) add(key)
  plan.review.threads.push({ body: holding('comment') })
  plan.review.rounds.push({ details: { items: [{ body: holding('verdict') }] } })
  records(store, 'drafts/plan/ana').set('reply', ['reply', holding('draft')])
  vi.advanceTimersByTime(59 * 60_000)
  add('recent')
  expect(files()).toContain(named('unused'))
  vi.advanceTimersByTime(2 * 60_000)
  add('new')
  const kept = ['comment', 'draft', 'verdict', 'recent', 'new'].map(named).toSorted()
  expect(files()).toEqual(kept)
  expect(records(store, 'screenshots/plan').keys().toSorted()).toEqual(kept)
})

test.each([
  ['500 screenshots', 499, 1],
  ['100 MB', 1, 100 * 2 ** 20 - 8],
])('guests who have added %s leave the owner’s room free', (_, count, bytes) => {
  const { store, add, files } = review()
  const stored = records(store, 'screenshots/plan')
  store.transaction(() => {
    for (let key = 0; key < count; key++)
      stored.set(named(key), { name: named(key), by: 'ana', guest: true, bytes, at: Date.now() })
  })
  add('last', 'comment')
  expect(() => add('more', 'comment')).toThrow('no room for more screenshots')
  add('own')
  expect(files()).toEqual([named('own'), named('last')])
})
