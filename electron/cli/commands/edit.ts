import { withHost } from '../../client/connect'
import { waitOn } from '../waiting/wait'

const notice =
  'This plan is open as your agent’s editor. Any verdict hands the file back, with your comments written into it, and you approve in the agent’s terminal. Gemini CLI always takes this route to mean revise.'

/** The file comes last: Gemini CLI puts `-i NONE` or `--wait` first when the command's name resembles another editor's. */
export async function run(args: string[]): Promise<number> {
  const submission = { path: args.at(-1) ?? '', cwd: '.', agent: 'editor', notice } as const
  await withHost((host) =>
    waitOn(host, submission, async ({ outcome, wait }) => {
      if (outcome.kind === 'verdict') await host.send('wait.annotate', { wait })
    }),
  )
  return 0
}
