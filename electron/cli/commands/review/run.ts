import type { Round } from '#shared/review/model'
import { isShort, sendByFile, verdictMessage } from '../../../agents/message'
import { planPlaces } from '../../../agents/plan-places'
import { messageFileOf } from '../../../system/message-file'
import { locate } from '../../../project/finding/root'
import { printableDocument } from '../../terminal/printable'
import { withScreenshotPaths } from '../../../system/screenshot-files'

interface Options {
  commands?: string
  override?: string
  json?: boolean
}

const exitCodes = { approve: 0, revise: 3, deny: 4, cancel: 2 }

function report(path: string, { verdict, number, fileHash, editMode, feedback, details }: Round): string {
  const data = { path, verdict, round: number, sha256: fileHash, editMode, ...details, feedback }
  const json = JSON.stringify(data, (key, value: unknown) =>
    key === 'body' && typeof value === 'string' ? withScreenshotPaths(value) : value,
  )
  return `${printableDocument(json)}\n`
}

export async function run(path: string, { commands, override, json }: Options): Promise<number> {
  const { file } = locate(path, planPlaces)
  if (!file) throw new Error(`${path} is a folder. Name the plan to review.`)
  if (override !== undefined && (commands === undefined || !override.trim()))
    throw new Error('--override takes a reason, and goes with --commands.')
  const print = (round: Round) =>
    new Promise<void>((resolve, reject) => {
      // A failed write ends the process at once, and 0 would mean an approval.
      process.exitCode = exitCodes[round.verdict]
      process.stdout.write(json ? report(file, round) : round.feedback, (error) =>
        error ? reject(error) : resolve(),
      )
    })

  if (commands === undefined) {
    const { waitForVerdict } = await import('../../waiting/wait')
    const { verdict } = await waitForVerdict({ path: file, cwd: process.cwd(), agent: 'cli' }, (round) => {
      // An agent's shell tool may cut the output, which scripts need as it is.
      if (!isShort(round.feedback))
        console.error(`${sendByFile(verdictMessage(round), messageFileOf(file))}\n`)
      return print(round)
    })
    return exitCodes[verdict]
  }
  const { reviewByCommands } = await import('./by-commands')
  const round = await reviewByCommands(file, commands, override)
  await print(round)
  return exitCodes[round.verdict]
}
