import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { cli } from '../support/sandbox'
import { copyProject, prosePlan, tenfold, usualPlan } from './inputs'
import { elapsed, inSandbox, median, repeat, report } from './measure'
import { peer } from './peers'

export const commandLine = (project) =>
  inSandbox(async (box) => {
    const plans = copyProject(box, project)
    const gsd = join(peer('@opengsd/gsd-core', '1.14.0'), 'gsd-core/bin/gsd-tools.cjs')
    function node(...args) {
      const { status, stdout, stderr } = spawnSync(process.execPath, args, {
        cwd: box.project,
        env: box.env,
        maxBuffer: Infinity,
      })
      if (status > 1 || stdout.length === 0) throw new Error(`${args.join(' ')} failed: ${stderr.toString()}`)
    }
    const time = async (runs, work) => median(await repeat(runs, () => elapsed(work)))

    // Interleaved, on plans from all over the project, so that both meet the same noise and the same inputs.
    const sample = plans.filter((_, index) => index % Math.ceil(plans.length / 20) === 0)
    const pairs = await repeat(sample.length, async (index) => [
      await elapsed(() => node(cli, 'check', sample[index])),
      await elapsed(() => {
        node(gsd, 'frontmatter', 'validate', sample[index], '--schema', 'plan')
        node(gsd, 'verify', 'plan-structure', sample[index])
      }),
    ])
    const [ours, theirs] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])))
    report('Bare Node', await time(9, () => node('-p', '1')))
    report('GSD’s two commands, one plan', theirs)
    report('`check`, one plan against its phase', ours, 'ms', `${(ours / theirs).toFixed(2)} of GSD’s`)
    report(`\`check --all\`, ${plans.length} plans`, await time(5, () => node(cli, 'check', '--all')))
    for (const lines of [300, 30_000])
      report(
        `\`check\`, ${lines} lines of prose`,
        await time(5, () => node(cli, 'check', box.write(`${lines}.md`, prosePlan(lines)))),
      )
    await box.serve()
    report(
      '`export` as HTML, a usual plan',
      await time(5, () => node(cli, 'export', usualPlan(plans), '--draft', '--format', 'html')),
    )
    tenfold(box, project)
    report(`\`check --all\`, ${plans.length * 10} plans`, await time(1, () => node(cli, 'check', '--all')))
  })
