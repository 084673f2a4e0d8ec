import { resolve } from 'node:path'
import type { Connection } from '#shared/client/connection'
import type { SigningKey } from '#shared/protocol/publishing'
import { signerLine } from '#shared/published/signers'
import { visible } from '#shared/review/text/visible'
import { withHost } from '../../client/connect'
import { keyAt, signingKeys } from '../../published/keys'
import { publishedPaths } from '../../published/places'
import { sign } from '../../published/sign'
import { trustIn } from '../../published/trust'
import { openPath, plansAt } from '../paths/named-plans'
import { pathFromHere } from '../paths/path-from-here'
import { answerTo, confirmed } from '../terminal/confirm'
import { printable } from '../terminal/printable'
import { reportProblems } from '../terminal/problems'

interface Options {
  key?: string
  addSigner?: boolean
  approve?: boolean
  object?: boolean
  note?: string
}

const atTerminal = !!process.stdin.isTTY

/** `--key`, git's key, the only one that is listed, or the one that the user picks. */
async function chooseKey(root: string, given?: string): Promise<SigningKey> {
  const { signers } = trustIn(root)
  if (given) return await keyAt(root, given, signers, '.')
  const { keys, gits } = await signingKeys(root, signers)
  const [listed, second] = keys.filter((key) => key.listed)
  const obvious = gits ?? (second ? undefined : listed)
  if (obvious) return obvious
  if (keys.length === 0)
    throw new Error('No SSH key was found. Make one with `ssh-keygen -t ed25519`, or name one with --key.')
  console.log(
    ['Your SSH keys:', ...keys.map(({ label }, index) => `  ${index + 1}  ${printable(label)}`)].join('\n'),
  )
  const chosen = keys[Number(await answerTo('Sign with which?')) - 1]
  if (!chosen) throw new Error('Nothing was published. Name a key with --key, or set git’s user.signingkey.')
  return chosen
}

async function wantsListing({ signer, publicKey, label }: SigningKey, agreed?: boolean) {
  if (agreed) return true
  console.log(
    printable(`${label} is not in ${publishedPaths.signers}, and its reviews count only with this line:`),
  )
  console.log(`  ${printable(signerLine(signer, publicKey))}`)
  if (!atTerminal) console.log('To have it added, give --add-signer.')
  return await confirmed('Add it?')
}

/** Returns whether it wrote a file. */
async function publishPlan(
  connection: Connection,
  root: string,
  plan: string,
  key: SigningKey,
  options: Options,
) {
  const { signer, publicKey, source } = key
  const preview = await connection.send('publish.preview', {
    plan,
    signer,
    publicKey,
    addSigner: options.addSigner,
    stance: options.approve ? 'approve' : options.object ? 'object' : undefined,
    note: options.note,
    scripted: !atTerminal,
  })
  if (preview.nothingNew) return false
  const path = resolve(root, preview.file)
  console.log(`${visible(preview.signed)}\n${printable(preview.summary)}`)
  for (const { file, lines } of preview.additions) console.log(`${file} gets:\n${visible(lines.trimEnd())}`)
  if (atTerminal && !(await confirmed('Sign and write this?'))) throw new Error('It was not published.')
  const signature = await sign(root, source, preview.signed, { atTerminal })
  const result = await connection.send('publish.write', { preview: preview.id, source, signature })
  console.log(printable(`Wrote ${pathFromHere(path) ?? path}. Commit and push it.`))
  if (result.kind === 'written') reportProblems(result.warnings)
  return true
}

export const run = (paths: string[], options: Options) =>
  withHost(async (connection) => {
    const projects = new Map<string, Map<string, string>>()
    for (const path of paths) {
      const { root } = (await openPath(connection, path)).project
      const plans = projects.get(root) ?? new Map<string, string>()
      for (const plan of await plansAt(connection, path)) plans.set(plan.id, plan.path)
      projects.set(root, plans)
    }
    for (const [root, plans] of projects) {
      const key = await chooseKey(root, options.key)
      if (!key.signer)
        throw new Error('There is no name to sign under. Set one with `git config user.email`.')
      let addSigner = !key.listed && (await wantsListing(key, options.addSigner))
      for (const [plan, path] of plans)
        if (await publishPlan(connection, root, plan, key, { ...options, addSigner })) addSigner = false
        else console.log(printable(`${pathFromHere(path) ?? path}: nothing new to publish`))
    }
    return 0
  })
