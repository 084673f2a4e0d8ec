import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { parsePlan } from '#shared/plan/parse'
import { comparePlans } from '#shared/review/compare/compare'
import { hashText } from '#shared/review/text/hash'
import { openPlan } from '../support/sandbox'
import { commentsOn, copyProject, prosePlan, startHook, tenfold, usualPlan } from './inputs'
import { elapsed, inSandbox, median, nextEvent, percentile, repeat, report } from './measure'

const time = async (runs, work) => median(await repeat(runs, (run) => elapsed(() => work(run))))

/** Rewords one step in twenty. */
const revised = (text, round) =>
  text
    .replace(/(Step \d*[02468]1: .*?)( again \d+)?$/gm, `$1 again ${round}`)
    .replace(/^## Steps.*/m, `## Steps ${round}`)

const changed = (plan, words) =>
  new Promise((resolve) => plan.text.observe(() => plan.text.toJSON().includes(words) && resolve(null)))

const bySize = (lines, threads) =>
  inSandbox(async (box) => {
    await box.serve()
    const connection = box.connect()
    await connection.send('queue.follow', {})
    const path = box.write('plans/plan.md', prosePlan(lines))
    const plan = await openPlan(connection, path)
    const plans = () => [{ plan: plan.id, seen: hashText(plan.text.toJSON()) }]
    const size = `${lines} lines, ${threads} threads`
    const drafts = commentsOn(plan, threads)
    while (drafts.length > 0)
      await connection.send('thread.add', { plan: plan.id, drafts: drafts.splice(0, 100) })

    const previews = []
    const verdicts = await repeat(5, async () => {
      const queued = nextEvent(connection, 'queue', (waits) => waits.some(({ state }) => state === 'waiting'))
      const hook = startHook(box, path)
      await queued
      // The window always shows the preview first.
      const verdict = { plans: plans(), verdict: 'approve' }
      previews.push(await elapsed(() => connection.send('verdict.preview', verdict)))
      const took = await elapsed(() =>
        Promise.all([connection.send('verdict.send', verdict), once(hook.child.stdout, 'data')]),
      )
      await hook.done
      return took
    })
    report(`Preview a verdict, ${size}`, median(previews))
    report(`Approval to the hook’s answer, ${size}`, median(verdicts))
    report(
      `Export as HTML, ${size}`,
      await time(5, () => connection.send('export.render', { plans: plans(), format: 'html' })),
    )
    const merges = await repeat(5, (round) => {
      const text = revised(box.read(path), round)
      return elapsed(() =>
        Promise.all([changed(plan, `## Steps ${round}`), Promise.resolve(box.write(path, text))]),
      )
    })
    report(`An outside write reaches a client, ${size}`, median(merges))
    const [before, after] = [prosePlan(lines), revised(prosePlan(lines), 1)]
    report(
      `Parse and compare two rounds, ${lines} lines`,
      await time(5, () => comparePlans(parsePlan(before), parsePlan(after))),
    )
  })

const manyRounds = () =>
  inSandbox(async (box) => {
    await box.serve()
    const connection = box.connect()
    const plan = await openPlan(connection, box.write('plans/plan.md', prosePlan(300)))
    const rounds = await repeat(100, async (round) => {
      plan.text.insert(plan.text.length, `Round ${round}.\n`)
      const plans = [{ plan: plan.id, seen: hashText(plan.text.toJSON()) }]
      return elapsed(() => connection.send('verdict.send', { plans, verdict: 'revise', note: 'Again.' }))
    })
    report(
      'A verdict in rounds 91 to 100',
      median(rounds.slice(90)),
      'ms',
      `${median(rounds.slice(0, 10)).toFixed(0)} ms in rounds 1 to 10`,
    )
  })

const byProject = (project, large) =>
  inSandbox(async (box) => {
    const path = usualPlan(copyProject(box, project))
    if (large) tenfold(box, project)
    await box.serve()
    const connection = box.connect()
    const root = box.project
    let listed
    const listing = await elapsed(
      async () => (listed = (await connection.send('project.open', { path: root })).project),
    )
    const size = `${listed.plans.length} plans`
    report(`List a new project, ${size}`, listing)
    const unchecked = new Set(listed.plans.map(({ id }) => id))
    const checked = elapsed(() =>
      nextEvent(connection, 'plans', (event) => {
        for (const { id, blockers } of event.changed) if (blockers !== undefined) unchecked.delete(id)
        return unchecked.size === 0
      }),
    )
    const plan = await openPlan(connection, path)
    // A letter in the wave makes a blocker, and taking it out again clears it.
    const wave = plan.text.toJSON().indexOf('\nwave: ') + '\nwave: '.length
    const edit = (run) => (run % 2 ? plan.text.delete(wave, 1) : plan.text.insert(wave, 'x'))
    while (!plan.findings) await sleep(5)
    const keys = await repeat(40, (run) => elapsed(() => (edit(run), nextEvent(connection, 'checked'))))
    report(`An edit to its findings during the first check, p95, ${size}`, percentile(keys, 0.95))
    report(`Every plan checked in the background, ${size}`, await checked)
    report(
      `Search, ${size}`,
      await time(5, (run) => connection.send('project.search', { root, query: `no such words ${run}` })),
    )
    report(`The board’s data, ${size}`, await time(5, () => connection.send('plan.phase', { plan: plan.id })))
  })

export async function host(project) {
  await bySize(300, 10)
  await bySize(3000, 500)
  await bySize(30_000, 5000)
  await manyRounds()
  await byProject(project, false)
  await byProject(project, true)
}
