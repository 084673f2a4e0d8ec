/** Usage: tsx tests/audit/many-plans.ts <corpus folder> [count] [listed|named|folders|projects] [answered|waiting] */
import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { normalise } from '#shared/plan/text'
import { hashText } from '#shared/review/text/hash'
import { createSandbox } from '../support/sandbox'

const [corpus, count = '2000', layout = 'named', fate = 'answered'] = process.argv.slice(2)
const texts = readdirSync(corpus, { recursive: true, encoding: 'utf8' })
  .filter((name) => /PLAN\.md$|^markdown.*\.md$/.test(name))
  .map((name) => readFileSync(join(corpus, name), 'utf8'))

const box = createSandbox()
const pathOf = {
  listed: (number) => `docs/plans/${number}.md`,
  named: (number) => join(box.home, `.claude/plans/${number}.md`),
  folders: (number) => join(box.home, `sessions/${number}/plan.md`),
  projects: (number) => join(box.folder, `worktrees/${number}/docs/plans/plan.md`),
}[layout]

try {
  const { child } = await box.serve()
  // Linux only. This is the most that the process, with its threads, has ever held.
  const peak = () =>
    Math.round(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1] / 1024)
  const host = box.connect()
  await host.send('project.open', { path: box.project })
  const paths = []
  const start = Date.now()
  for (let number = 1; number <= Number(count); number++) {
    const text = texts[number % texts.length]
    const path = box.write(pathOf(number), text)
    paths.push(path)
    const wait = `wait-${number}`
    const cwd = layout === 'projects' ? dirname(path) : box.project
    const { plan } = await host.send('wait.start', { wait, path, cwd, agent: 'claude', session: wait })
    if (fate === 'answered') {
      const plans = [{ plan, seen: hashText(normalise(text)), drafts: [] }]
      await host.send('verdict.send', { plans, verdict: 'revise', note: 'Shorter, please.' })
      await host.send('wait.delivered', { wait })
    }
    if (number % 200 === 0)
      console.log(`${number} plans: ${peak()} MB, ${Math.round((Date.now() - start) / 1000)} s`)
  }
  for (const path of paths) rmSync(path)
  await sleep(5000)
  const { project } = await host.send('project.open', { path: box.project })
  console.log(`Peak ${peak()} MB. Listed after their files were deleted: ${project.plans.length}.`)
} finally {
  await box.close()
}
