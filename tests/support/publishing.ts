import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { unticked } from '#shared/plan/unticked'
import { formatStatement, statementId } from '#shared/published/statement'
import { reviewName } from '../../electron/published/names'
import { sha256 } from '../../electron/system/sha256'

export const planPath = 'docs/plans/limits.md'

export const planText = `# Rate limits for the API

Each key gets a budget of requests.

## Step 1: Count requests

- [ ] Count the requests of each key in memory
- [ ] Reset the counts every minute

## Step 2: Refuse what is over

- [ ] Answer with status 429

\`\`\`md
- [ ] An example, and no task
\`\`\`

## Step 3: Announce the limits

Write a page for the customers.
`

/** Runs git in a sandbox's project, with the sandbox's home. */
export const gitIn =
  (box, cwd = box.project) =>
  (...args) =>
    execFileSync('git', ['-c', 'user.email=test@example.com', '-c', 'init.defaultBranch=main', ...args], {
      cwd,
      env: box.env,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim()

export function commitAll(git, message = 'Work') {
  git('add', '-A')
  git('commit', '-qm', message)
}

/** A key pair that exists only for the test. `line` lists it in `allowed_signers`. */
export function makeKey(
  folder,
  name,
  { passphrase = '', type = 'ed25519', signer = `${name}@example.com` } = {},
) {
  const path = join(folder, name)
  execFileSync('ssh-keygen', ['-q', '-t', type, '-N', passphrase, '-a', '1', '-C', signer, '-f', path])
  const publicKey = readFileSync(`${path}.pub`, 'utf8').split(' ').slice(0, 2).join(' ')
  return { path, signer, publicKey, line: `${signer} ${publicKey}\n` }
}

export const headerFor = (signer, text, fields = {}) => ({
  signer,
  position: 'approve' as const,
  plan: planPath,
  text: sha256(text),
  unticked: sha256(unticked(text)),
  date: '2027-01-04T12:00:00Z',
  ...fields,
})

/** A review file as Planroom would write it, signed by `ssh-keygen` itself. */
export function signedReview(key, text, fields = {}, { body = {}, namespace = 'planroom-review' } = {}) {
  const header = headerFor(key.signer, text, fields)
  const signed = formatStatement(header, { ...body, text })
  const signature = execFileSync('ssh-keygen', ['-q', '-Y', 'sign', '-n', namespace, '-f', key.path], {
    input: signed,
    encoding: 'utf8',
    stdio: 'pipe',
  })
  const id = statementId(signed, sha256)
  return {
    id,
    name: `.planroom/reviews/${reviewName(header, id)}`,
    signed,
    signature,
    content: signed + signature,
  }
}

export const reviewFiles = (box) =>
  readdirSync(box.path('.planroom/reviews')).map((name) => `.planroom/reviews/${name}`)

/**
 * An agent of the test's own, which holds a key. Returns the environment that leads to it. With `askpass`, it runs that
 * program before each signature, and so waits as a security key does for its touch.
 */
export async function startAgent(box, key, askpass = undefined) {
  const env = { SSH_AUTH_SOCK: join(box.folder, 'agent') }
  const agent = spawn('ssh-agent', ['-D', '-a', env.SSH_AUTH_SOCK], {
    env: { ...box.env, SSH_ASKPASS: askpass, SSH_ASKPASS_REQUIRE: 'force' },
  })
  box.onClose(() => void agent.kill())
  await once(agent.stdout, 'data')
  execFileSync('ssh-add', ['-q', ...(askpass ? ['-c'] : []), key.path], { env: { ...box.env, ...env } })
  return env
}
