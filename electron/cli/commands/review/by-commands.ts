import { createInterface } from 'node:readline'
import { buffer } from 'node:stream/consumers'
import type { Connection } from '#shared/client/connection'
import type { Plan } from '#shared/plan/model'
import { parseOptions, parsePlan } from '#shared/plan/parse'
import { commandHelp, describeCommand, draftsFor, parseCommands } from '#shared/review/requests/commands'
import { docFrom, reviewMaps, textOf } from '#shared/review/documents'
import type { Round } from '#shared/review/model'
import { visible } from '#shared/review/text/visible'
import { withHost } from '../../../client/connect'
import { sha256 } from '../../../system/sha256'
import { decodeText, readBytes } from '../../../project/files/text-file'
import { printable } from '../../terminal/printable'
import { openPath } from '../../paths/named-plans'

/** Copies the plan as it is now, so that the commands' step numbers mean what was shown even if it is edited meanwhile. */
async function takeCopy(connection: Connection, path: string) {
  const { plan: atPath = '' } = await openPath(connection, path)
  const id = await connection.send('parked.answered', { plan: atPath })
  // Merges a write that the watcher has not reported yet.
  await connection.send('plan.save', { plan: id })
  const opened = await connection.send('plan.open', { plan: id, documents: true })
  const doc = docFrom(opened.documents?.text)
  const level = reviewMaps(docFrom(opened.documents?.review)).view.get('level')
  const plan = parsePlan(textOf(doc).toJSON(), parseOptions(opened.entry, level))
  return { id, doc, plan }
}

/** Shows the plan, and takes commands until a verdict or the end of input. A mistyped line is only turned down. */
async function askAtTerminal(plan: Plan): Promise<string> {
  const steps = plan.steps.map(({ number, title }) => `  [${number}] ${printable(title)}`)
  const usage = commandHelp.map((command) => command.usage).join(' | ')
  console.error(
    [visible(plan.text), 'Steps:', ...steps, '', usage, 'Ctrl+D requests the changes.'].join('\n'),
  )
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  let script = ''
  terminal.on('SIGINT', () => {
    script = ''
    terminal.close()
  })
  terminal.prompt()
  for await (const line of terminal) {
    const batch = parseCommands(`${script}${line}`, plan)
    if ('error' in batch) console.error(printable(batch.error.message))
    else if (line.trim()) {
      script += `${line}\n`
      const command = /^\s*accept/i.test(line) ? undefined : batch.commands.at(-1)
      if (batch.verdict) break
      if (command) console.error(printable(describeCommand(command, plan)))
    }
    terminal.prompt()
  }
  terminal.close()
  return script
}

/** `source` is a file of commands, or `-` for standard input. Only what is typed at a terminal counts as a person's. */
export async function reviewByCommands(path: string, source: string, override?: string): Promise<Round> {
  const scripted = source !== '-' || !process.stdin.isTTY
  const fromFile = source === '-' ? undefined : decodeText(source, readBytes(source))
  return await withHost(async (connection) => {
    const { id, doc, plan } = await takeCopy(connection, path)
    const script =
      fromFile ??
      (scripted ? decodeText('Standard input', await buffer(process.stdin)) : await askAtTerminal(plan))
    const batch = parseCommands(script, plan)
    if ('error' in batch)
      throw new Error(
        printable(`Nothing was applied. Line ${batch.error.line} of the commands: ${batch.error.message}`),
      )
    if (!batch.verdict && !batch.commands.length)
      throw new Error('No commands were given, so there is no verdict.')
    const [round] = await connection.send('verdict.send', {
      plans: [{ plan: id, seen: sha256(plan.text), drafts: draftsFor(doc, plan, batch.commands) }],
      verdict: batch.verdict ?? 'revise',
      note: batch.note,
      accept: batch.accept,
      override,
      scripted,
    })
    if (!round) throw new Error('The host recorded no verdict.')
    return round
  })
}
