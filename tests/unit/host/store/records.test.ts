import { copyFileSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { damageMark } from '../../../../electron/host/store/database'
import { openStore } from '../../../../electron/host/store/open'
import { addPlan, markKept, planAt, planById } from '../../../../electron/host/store/plans'
import { kindOf } from '../../../../electron/host/store/record-kinds'
import { deleteRecordsOf, records } from '../../../../electron/host/store/records'
import { sandbox } from '../../../support/integration'

function opened(path = join(sandbox().folder, 'store.db')) {
  const store = openStore(path)
  onTestFinished(() => store.close())
  return { path, store }
}

const rowsIn = (store) => store.all('SELECT kind, key, value FROM records')

test.each(readdirSync('tests/fixtures/store').filter((name) => name.endsWith('.db')))(
  'every record in %s has a kind, and passes its schema',
  (name) => {
    const path = join(sandbox().folder, 'store.db')
    copyFileSync(join('tests/fixtures/store', name), path)
    const { store } = opened(path)
    const rows = rowsIn(store)
    expect(rows.length).toBeGreaterThan(0)
    for (const { kind, key, value } of rows) {
      expect(kindOf(kind), kind).toBeDefined()
      expect(records(store, kind).get(key)).toEqual(JSON.parse(value))
    }
    expect(store.notices).toEqual([])
  },
)

test.each(['{"rounds":"secret","count":1}', '{"secret'])(
  'the record %s is reported and kept aside, until its plan is forgotten',
  (value) => {
    const { store } = opened()
    const bounces = records(store, 'bounces')
    store.run(`INSERT INTO records VALUES ('bounces', 'first-plan', ?)`, value)
    bounces.set('second-plan', { rounds: 0, count: 2 })
    expect(bounces.all()).toEqual([{ rounds: 0, count: 2 }])
    expect(store.notices).toEqual([
      expect.stringContaining('“bounces” in Planroom’s database could not be read'),
    ])
    expect(store.notices[0]).not.toContain('secret')

    bounces.set('first-plan', { rounds: 0, count: 1 })
    expect(records(store, 'unreadable').all()).toEqual([value])
    deleteRecordsOf(store, 'first-plan')
    expect(rowsIn(store).map(({ key }) => key)).toEqual(['second-plan'])
  },
)

test('a plan whose standing cannot be read is reported, and does not count as approved', () => {
  const { store } = opened()
  const { id } = addPlan(store, '/project', '/project/plan.md')
  store.run(`UPDATE plans SET standing = '{"verdict":"approve"}'`)
  expect(planById(store, id).standing).toEqual({ rounds: 0, waived: [] })
  expect(store.notices).toEqual([expect.stringContaining('/project/plan.md could not be read')])
})

test('salvage gives a plan its new id wherever a record names it, and leaves what people wrote', () => {
  const { store, path } = opened()
  const { id } = addPlan(store, '/project', '/project/plan.md')
  markKept(store, id, 'hash', null)
  const beginning = { at: 1, version: 1, rounds: 0, withheld: { threads: [], waivers: [], stances: [] } }
  const invite = { id: 'invite', secret: '', link: '', role: 'view', expires: 1, keepHost: false }
  const wait = { id: 'wait', path: '', root: '', title: id, agent: 'cli', agentName: '', since: 1, after: 0 }
  records(store, 'invite').set('invite', { ...invite, plans: [id], beginnings: { [id]: beginning } })
  records(store, 'waits').set('wait', { ...wait, plan: id })
  records(store, 'submitter').set(id, 'session')
  records(store, `drafts/${id}/owner`).set('note', ['note', `See ${id}`])
  store.close()
  writeFileSync(damageMark(path), '')

  const fresh = opened(path).store
  const plan = planAt(fresh, '/project/plan.md').id
  expect(plan).not.toBe(id)
  expect(records(fresh, 'invite').all()).toEqual([
    { ...invite, plans: [plan], beginnings: { [plan]: beginning } },
  ])
  expect(records(fresh, 'waits').all()).toEqual([{ ...wait, plan }])
  expect(records(fresh, 'submitter').get(plan)).toBe('session')
  expect(records(fresh, `drafts/${plan}/owner`).all()).toEqual([['note', `See ${id}`]])
})
