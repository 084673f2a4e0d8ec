import { existsSync, readdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, join, resolve } from 'node:path'
import type { SigningKey } from '#shared/protocol/publishing'
import { namesOfKey, type Signers } from '#shared/published/signers'
import { attempt } from '../project/files/disk'
import { textIfReadable } from '../project/files/text-file'
import { git } from '../source/git'
import { openssh } from './openssh'

const literalPrefix = 'key::'

/** The public key itself, if that is how a source names a key that the agent holds. */
export const literalKey = (source: string) =>
  source.startsWith(literalPrefix) ? source.slice(literalPrefix.length) : undefined

export const base64Of = (publicKey: string) => publicKey.split(' ')[1] ?? ''

function publicKeyIn(line = '') {
  const [, publicKey, comment = ''] = /^((?:ssh|ecdsa|sk)-[\w@.-]+ AAAA[\w+/=]+)(.*)/.exec(line) ?? []
  return publicKey ? { publicKey, comment: comment.trim() } : undefined
}

/** Git's `user.email`, and its `user.signingkey` as a source. That may be a GnuPG id, which leads to no key. */
export async function gitIdentity(root: string): Promise<{ email: string; source?: string }> {
  const [email = '', key] = await Promise.all(
    ['user.email', 'user.signingkey'].map(async (name) => {
      const result = await git(root, ['config', '--type=path', '--get', name])
      return result.ok ? result.text.trim() : ''
    }),
  )
  if (!key) return { email }
  return {
    email,
    source: publicKeyIn(key) ? literalPrefix + key : literalKey(key) ? key : resolve(root, key),
  }
}

/** It never asks for a passphrase. */
export async function publicKeyOf(root: string, source: string) {
  const literal = literalKey(source)
  if (literal) return publicKeyIn(literal)
  const text = textIfReadable(source)
  if (text === undefined) return undefined
  const known = publicKeyIn(text) ?? publicKeyIn(textIfReadable(`${source}.pub`))
  return known ?? publicKeyIn((await openssh('ssh-keygen', root, ['-y', '-P', '', '-f', source])).output)
}

async function describe(
  root: string,
  source: string,
  signers: Signers,
  email: string,
): Promise<SigningKey[]> {
  const found = await publicKeyOf(root, source)
  if (!found) return []
  const { publicKey, comment } = found
  const names = namesOfKey(signers, base64Of(publicKey))
  const isCertified = publicKey.includes('-cert-v01@') && signers.lines.some(({ authority }) => authority)
  const place = literalKey(source) ? 'In ssh-agent' : basename(source)
  return [
    {
      source,
      label: comment ? `${place} (${comment})` : place,
      publicKey,
      signer: names.includes(email) ? email : (names[0] ?? email),
      listed: names.length > 0 || isCertified,
    },
  ]
}

/** `given` is a source, or a path from the home folder or from `folder`. */
export async function keyAt(
  root: string,
  given: string,
  signers: Signers,
  folder = root,
): Promise<SigningKey> {
  const source = literalKey(given) ? given : resolve(folder, given.replace(/^~(?=[\\/])/, homedir()))
  const [key] = await describe(root, source, signers, (await gitIdentity(root)).email)
  if (key) return key
  throw new Error(
    existsSync(source)
      ? `${source} is no SSH key, has a passphrase and no ${basename(source)}.pub beside it, or can be read by others.`
      : `There is no key at ${source}.`,
  )
}

/** The user's keys: git's, those that are listed, those of `used`, and then the others in `~/.ssh` and in the agent. */
export async function signingKeys(root: string, signers: Signers, used: string[] = []) {
  const folder = join(homedir(), '.ssh')
  const files = (attempt(() => readdirSync(folder)) ?? [])
    .filter((name) => name.endsWith('.pub'))
    .map((name) => join(folder, name.endsWith('-cert.pub') ? name : name.slice(0, -'.pub'.length)))
  const [identity, agent] = await Promise.all([
    gitIdentity(root),
    openssh('ssh-add', root, ['-L']).catch(() => undefined),
  ])
  const inAgent = agent?.ok
    ? agent.output
        .trim()
        .split(/\r?\n/)
        .map((line) => literalPrefix + line)
    : []
  const sources = [identity.source ?? [], used, files, inAgent].flat()
  const keys = (
    await Promise.all(sources.map((source) => describe(root, source, signers, identity.email)))
  ).flat()
  const rank = ({ source, listed }: SigningKey) => (source === identity.source ? 0 : listed ? 1 : 2)
  const distinct = keys
    .filter((key) => key === keys.find(({ publicKey }) => publicKey === key.publicKey))
    .sort((a, b) => rank(a) - rank(b))
  return { keys: distinct, gits: distinct.find(({ source }) => source === identity.source) }
}
