import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { relative } from 'node:path'
import { normalise } from '#shared/plan/text'
import { commitAll, gitIn, makeKey, signedReview } from '../support/publishing'
import { cli } from '../support/sandbox'
import { copyProject, usualPlan } from './inputs'
import { elapsed, inSandbox, median, repeat, report } from './measure'

const files = 1000

/** Times `verify --trust` among 1,000 review files, which are spread over the project's plans or are all on one. */
const verifying = (project, spread) =>
  inSandbox(async (box) => {
    const all = copyProject(box, project).map((path) => relative(box.project, box.path(path)))
    const usual = relative(box.project, box.path(usualPlan(all.map(box.path))))
    const plans = spread ? [usual, ...all.filter((path) => path !== usual)] : [usual]
    const keys = ['ann', 'bob'].map((name) => makeKey(box.folder, name))
    box.write('.planroom.yml', 'approvals: 2\n')
    box.write('.planroom/allowed_signers', keys.map(({ line }) => line).join(''))
    const earlier = new Map()
    // Each signer objects to a plan until their last file on it, which approves.
    for (let left = files - 1; left >= 0; left--) {
      const plan = plans[(left >> 1) % plans.length]
      const before = earlier.get(plan) ?? []
      const fields = {
        plan,
        position: left < plans.length * 2 ? 'approve' : 'object',
        follows: before.join(' '),
      }
      const review = signedReview(keys[left % 2], normalise(readFileSync(box.path(plan), 'utf8')), fields)
      earlier.set(plan, [...before, review.id])
      box.write(review.name, review.content)
    }
    gitIn(box)('init')
    commitAll(gitIn(box))
    function verify(paths) {
      const options = { cwd: box.project, env: box.env, encoding: 'utf8' } as const
      const { status, stdout, stderr } = spawnSync(
        process.execPath,
        [cli, 'verify', ...paths, '--trust', 'HEAD'],
        options,
      )
      if (status !== 0) throw new Error(`verify failed: ${stdout}${stderr}`)
    }
    const time = async (runs, paths) => median(await repeat(runs, () => elapsed(() => verify(paths))))
    report(
      `\`verify --trust\`, one plan; ${files} files on ${spread ? `${plans.length} plans` : 'that plan'}`,
      await time(9, [usual]),
    )
    if (spread) report(`\`verify --trust\`, all ${plans.length} plans`, await time(1, plans))
  })

export async function publishing(project) {
  await verifying(project, true)
  await verifying(project, false)
}
