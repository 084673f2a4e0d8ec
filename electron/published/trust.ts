import { statSync } from 'node:fs'
import { normalise } from '#shared/plan/text'
import { reviewLimits } from '#shared/published/header'
import { parseSigners, type SignerLine, type Signers } from '#shared/published/signers'
import { decodeText, readBytes } from '../project/files/text-file'
import { unlinkedPath } from './files'
import { publishedPaths } from './places'

/** Whose signatures count. */
export interface Trust {
  /** What to call the list in a message: `.planroom/allowed_signers at origin/main`. */
  name: string
  /** The list with LF line ends, and what it says. */
  text: string
  signers: Signers
  /** Public keys, or a revocation list in OpenSSH's binary format. */
  revoked?: Buffer
  /** The keys of lines that were taken out, as they were added on this machine during a review. */
  withheld?: string[]
}

export function trustFrom(name: string, list: Buffer = Buffer.alloc(0), revoked?: Buffer): Trust {
  const text = normalise(decodeText(name, list))
  const isBinary = revoked?.toString('latin1', 0, 6) === 'SSHKRL'
  return {
    name,
    text,
    signers: parseSigners(text),
    revoked: revoked && !isBinary ? Buffer.from(normalise(revoked.toString())) : revoked,
  }
}

export function withholding(trust: Trust, lines: SignerLine[]): Trust {
  const out = new Set(lines.map((line) => line.text))
  const text = trust.text
    .split('\n')
    .filter((line) => !out.has(line))
    .join('\n')
  return { ...trust, text, signers: parseSigners(text), withheld: lines.map(({ key }) => key) }
}

export const tooLarge = (name: string) =>
  new Error(`${name} must be a file of at most ${reviewLimits.trustFileBytes / 2 ** 20} MB.`)

function bytesIn(root: string, name: string) {
  const path = unlinkedPath(root, name)
  const stats = statSync(path, { throwIfNoEntry: false })
  if (stats && (!stats.isFile() || stats.size > reviewLimits.trustFileBytes)) throw tooLarge(path)
  return stats && readBytes(path)
}

/** As the working tree has it. */
export const trustIn = (root: string) =>
  trustFrom(
    publishedPaths.signers,
    bytesIn(root, publishedPaths.signers),
    bytesIn(root, publishedPaths.revoked),
  )
