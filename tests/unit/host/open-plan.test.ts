import { readdirSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { PathHolders } from '../../../electron/host/plans/identity/path-holders'
import { OpenPlans } from '../../../electron/host/plans/open-plans'
import { Projects } from '../../../electron/host/plans/projects/projects'
import { WorkerThread } from '../../../electron/host/plans/worker-thread'
import { Clients } from '../../../electron/host/server/clients'
import { Owner } from '../../../electron/host/server/owner'
import { GuestReviews } from '../../../electron/host/sharing/guest-reviews'
import { openStore } from '../../../electron/host/store/open'
import { sandbox } from '../../support/integration'
import { cachePlan, loginPlan } from '../../support/two-plans'

// Permissions do not stop root, so the failure is made here.
vi.mock('node:fs', async (original) => {
  const fs = await original()
  return { ...fs, readdirSync: vi.fn(fs.readdirSync) }
})
// The threads' scripts exist only in a build.
vi.mock('../../../electron/host/plans/worker-thread', () => ({
  WorkerThread: class {
    tell() {}
    close() {}
    run = () => new Promise(() => {})
  },
}))

function opened() {
  const box = sandbox()
  const path = box.write('docs/plans/cache.md', '# Cache\n')
  const store = openStore(join(box.folder, 'store.db'))
  const [checks, watching, holders] = [new WorkerThread(), new WorkerThread(), new PathHolders(store)]
  const code = new WorkerThread()
  const projects = new Projects({
    store,
    checks,
    code,
    watching,
    holders,
    planIfOpen: (id) => plans.ifOpen(id),
  })
  const guestViewOf = (plan, docs) => new GuestReviews(store, plan, docs)
  const owner = new Owner(store)
  const clients = new Clients(store, owner)
  const plans = new OpenPlans({ store, checks, code, holders, projects, clients, guestViewOf })
  onTestFinished(() => [plans, projects, store].forEach((service) => service.close()))
  const project = projects.open(box.project)
  return { box, store, owner, plans, project, plan: plans.open(project.include(path)) }
}

test('a verdict that a full store refuses is not kept, sent or stored later', () => {
  const { store, plans, project, plan } = opened()
  const heard = []
  plan.maps.rounds.doc.on('update', () => heard.push('update'))
  plans.on('round', () => heard.push('round'))
  store.script('PRAGMA max_page_count = 1')
  const note = crypto.getRandomValues(new Uint8Array(60_000)).join()
  expect(() => plan.closeRound({ id: 'first', number: 1, verdict: 'approve', note })).toThrow('disk is full')
  expect([plan.review.rounds, heard]).toEqual([[], []])

  store.script('PRAGMA max_page_count = 100000')
  for (const level of ['tasks', 'phases']) plan.changeReview(({ view }) => view.set('level', level))
  plans.close()
  expect(plans.open(plan.id).review).toMatchObject({ rounds: [], level: 'phases' })
  expect(project.entry(plan.id)).toMatchObject({ state: 'draft', rounds: 0 })
})

test('a renamed file that another plan was written over does not bring its review to that plan', () => {
  const { box, plans, project } = opened()
  const { id } = plans.open(project.include(box.write('docs/plans/old.md', cachePlan)))
  renameSync(box.path('docs/plans/old.md'), box.path('docs/plans/new.md'))
  const next = plans.open(project.include(box.write('docs/plans/new.md', loginPlan)))
  expect([next.text, plans.open(id).text]).toEqual([loginPlan, cachePlan])
})

test('whoever has a plan open hears of damage to the store at once', () => {
  const { store, owner, plan } = opened()
  const emit = vi.fn()
  plan.attach({ access: owner, emit })
  expect(() => store.unpack(new ArrayBuffer(9))).toThrow('damaged')
  expect(emit).toHaveBeenCalledWith(
    'welcome',
    expect.objectContaining({ notices: [expect.stringContaining('damaged')] }),
  )
})

test('a plan folder that cannot be read is a problem of the project, until it can be', () => {
  const { box, project } = opened()
  const real = readdirSync.getMockImplementation()
  readdirSync.mockImplementation((folder, options) => {
    if (folder === box.path('docs/plans')) throw new Error('EACCES')
    return real(folder, options)
  })
  project.changed([box.project])
  readdirSync.mockImplementation(real)
  expect(project.view.problems).toEqual([expect.stringContaining(`${box.path('docs/plans')} cannot be read`)])
  project.rescan()
  expect(project.view.problems).toEqual([])
})
