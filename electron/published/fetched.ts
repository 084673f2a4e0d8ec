import { normalise } from '#shared/plan/text'
import { git } from '../source/git'
import { publishedPaths } from './places'

/** A colleague's branch with a new key on it is among the most recent. */
const mostBranches = 100

/** Every line that `allowed_signers` has on a remote's branch, or in what was last pulled. */
export async function fetchedSignerLines(root: string): Promise<Set<string>> {
  const branches = await git(root, [
    'for-each-ref',
    '--sort=-committerdate',
    `--count=${mostBranches}`,
    '--format=%(objectname)',
    'refs/remotes',
  ])
  const commits = new Set(['FETCH_HEAD', ...((branches.ok && branches.text.match(/\w+/g)) || [])])
  const input = [...commits].map((commit) => `${commit}:./${publishedPaths.signers}\n`).join('')
  // git's own lines between the lists can be no signer's line.
  const lists = await git(root, ['cat-file', '--batch'], { input })
  const lines = lists.ok ? normalise(lists.text).split('\n') : []
  return new Set(lines.map((line) => line.trim()))
}
