import { openPlan } from '../support/sandbox'
import { addModules, planAboutCode } from './code-project'
import { againstGsd, runCli } from './command-line'
import { elapsed, inSandbox, median, nextEvent, repeat, report } from './measure'

const pathOf = (number) => `.planning/phases/${100 + number}-rounding/${100 + number}-01-PLAN.md`

/** Checks against generated code, so it needs no project. */
export const code = () =>
  inSandbox(async (box) => {
    const plans = Array.from({ length: 300 }, (_, number) => box.write(pathOf(number), planAboutCode(number)))
    let written = 0
    for (const files of [3000, 100_000]) {
      addModules(box, written, (written = files))
      const size = `${files.toLocaleString('en')} files`
      if (!runCli(box, 'check', plans[0]).includes('[symbol-missing]'))
        throw new Error('The code was not read.')
      const { ours, theirs } = await againstGsd(box, plans.slice(0, 15))
      report(`\`check\`, one plan, ${size}`, ours, 'ms', `${(ours / theirs).toFixed(2)} of GSD’s`)
      report(`\`check\`, 300 live plans, ${size}`, await elapsed(() => runCli(box, 'check')))

      const host = await box.serve()
      const owner = box.connect()
      const isAboutCode = (event) => event.code && !event.codeUnchecked
      const [first, withCode] = [() => true, isAboutCode].map((accept) =>
        elapsed(() => nextEvent(owner, 'checked', accept)),
      )
      const plan = await openPlan(owner, plans[0])
      report(`Opening a plan to its first findings, ${size}`, await first)
      report('The same, to those about the code', await withCode)
      const edits = await repeat(9, (run) =>
        elapsed(() => {
          plan.text.insert(
            plan.text.toJSON().indexOf('</action>'),
            `Call the existing \`newName${run}()\`.\n`,
          )
          return nextEvent(
            owner,
            'checked',
            (event) => isAboutCode(event) && JSON.stringify(event.code).includes(`newName${run}`),
          )
        }),
      )
      report('Typing a new name to its finding, with the pause of 250 ms', median(edits))
      owner.close()
      await host.kill()
      box.write(pathOf(0), planAboutCode(0))
    }
  })
