import { ownerLink } from '#shared/protocol/link'
import { planPlaces } from '../../agents/plan-places'
import { connectToHost } from '../../client/connect'
import { becomeHost, stopOnSignals } from '../../host/become-host'
import { readPlanFile } from '../../project/files/text-file'
import { locate } from '../../project/finding/root'

/** Runs until it is stopped. If there is a host already, it attaches to that one and keeps it alive. */
export async function run(path: string, options: { port?: number; json?: boolean }): Promise<number> {
  const { root, file } = locate(path, planPlaces)
  if (file) readPlanFile(file)
  const { address, running } = await becomeHost(options.port)
  if (running) stopOnSignals(running)
  else {
    const connection = await connectToHost()
    connection.on('state', (state) => {
      if (state.kind !== 'closed') return
      console.error(`planroom: ${state.reason}`)
      process.exitCode = 2
    })
    console.error(`Planroom is running already, on port ${address.port}. This link leads to it.`)
  }
  const url = ownerLink(address, file ?? root)
  console.log(
    options.json
      ? JSON.stringify({ url })
      : `Open this link, and keep it to yourself. Ctrl+C stops.\n\n  ${url}\n`,
  )
  return 0
}
