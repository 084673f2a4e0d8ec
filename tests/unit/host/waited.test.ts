import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Queue } from '../../../electron/host/waits/queue'
import { openStore } from '../../../electron/host/store/open'
import { addVersion } from '../../../electron/host/store/versions'
import { createNanoEvents } from 'nanoevents'
import { sandbox } from '../../support/integration'

const plan = { id: 'plan', activity: { hold: () => () => {} }, review: { rounds: [] } }
const submission = { path: '/plan.md', root: '/', title: 'Plan', agent: 'cli', agentName: 'A terminal' }
const round = {
  id: 'round',
  number: 1,
  verdict: 'revise',
  at: 20,
  fileHash: '',
  scripted: false,
  threads: [],
  feedback: '',
  details: {},
}
const at = (time) => vi.setSystemTime(time)

function hosted() {
  const store = openStore(join(sandbox().folder, 'store.db'))
  vi.useFakeTimers({ now: 0 })
  onTestFinished(() => (vi.useRealTimers(), store.close()))
  const start = () => {
    const events = createNanoEvents()
    const queue = new Queue(store, events)
    function wait(id, since) {
      let leave
      const client = { emit() {}, follow: (_key, begin) => (leave = begin()), unfollow: () => leave() }
      queue.attach({ ...submission, id, plan: plan.id, since, after: 0 }, plan, client)
      return client
    }
    const waited = (...times) => times.filter((time) => queue.waitedAt(plan.id, time))
    return { queue, events, wait, waited }
  }
  return { store, start }
}

test('a plan was waited on from just after the wait began until the verdict, or until the agent left', () => {
  const { start } = hosted()
  const { queue, events, wait, waited } = start()
  wait('answered', 10)
  at(20)
  events.emit('round', plan, round)
  at(25)
  queue.remove('answered')
  const agent = wait('left', 30)
  at(40)
  agent.unfollow()
  wait('dismissed', 50)
  expect(waited(55)).toEqual([55])
  at(60)
  queue.remove('dismissed')
  const times = [10, 11, 20, 21, 30, 39, 40, 55, 61]
  expect(waited(...times)).toEqual([11, 20, 39, 55])
  expect(start().waited(...times)).toEqual([11, 20, 39, 55])
})

test('a wait that died with its host covers no later time, unless it comes back', () => {
  const { store, start } = hosted()
  start().wait('one', 10)
  at(20)
  addVersion(store, plan.id, 'outside', '# Edited\n')
  at(100)
  const { wait, waited } = start()
  expect(waited(20, 50, 100)).toEqual([20])
  wait('one', 10)
  expect(waited(20, 50, 100)).toEqual([20, 50, 100])
})
