import { availableParallelism } from 'node:os'
import { isDeepStrictEqual } from 'node:util'
import { messageOf } from '#shared/protocol/refusal'
import type { Header } from '#shared/published/header'
import { namesOfKey, peopleOf, signatureNamespace } from '#shared/published/signers'
import { parseStatement, splitSignature, statementId } from '#shared/published/statement'
import type { Claim, Verified } from '#shared/published/tally'
import { attempt } from '../project/files/disk'
import { sha256 } from '../system/sha256'
import type { ReviewFile } from './files'
import { idInName } from './names'
import { openssh } from './openssh'
import type { Trust } from './trust'

/** A review file under one list of signers. It is verified once, when that is first asked for. */
export interface FileClaim extends Claim {
  name: string
  /** Once `verified` has given nothing: why. It completes "The file …". */
  problem?: string
}

/** The public key that a signature carries. It follows the magic word, the version and its own length. */
export function keyIn(signature: string): { key: string; certified: boolean } {
  const blob = Buffer.from(signature.replace(/^-.*/gm, ''), 'base64')
  const key = blob.subarray(14, 14 + (attempt(() => blob.readUInt32BE(10)) ?? 0))
  return { key: key.toString('base64'), certified: key.subarray(0, 60).includes('-cert-v01@') }
}

/** What can be told against a signer without running a program. */
function distrust({ name, signers, withheld }: Trust, { signer, repository }: Header, signature: string) {
  const { key, certified } = keyIn(signature)
  const holders = namesOfKey(signers, key)
  if (withheld?.includes(key) && !holders.includes(signer))
    return `is signed with a key that was added to ${name} on this machine during the review, as an agent could do. If you added it, commit and push that line`
  if (certified ? !signers.lines.some(({ authority }) => authority) : holders.length === 0)
    return signers.lines.some((line) => line.key === key)
      ? `is signed with a key for which ${name} has only a pattern, and no name`
      : `is signed with a key that is not in ${name}`
  if (!certified && !holders.includes(signer)) return `names ${signer}, but has a signature by ${holders[0]}`
  if (repository ? signers.repositories.includes(repository) : signers.repositories.length === 0)
    return undefined
  return `was signed for another repository, as ${repository ? `its id is not in ${name}` : 'it has no id'}`
}

/** Each entry is the end of a queue, so that only this many programs run at once. */
const queues = Array.from({ length: Math.min(8, availableParallelism()) }, (): Promise<unknown> =>
  Promise.resolve(),
)

function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = (queues.shift() ?? Promise.resolve()).then(work)
  queues.push(result.catch(() => {}))
  return result
}

/** The signing key's fingerprint, or what is wrong. */
async function askSshKeygen(root: string, trust: Trust, signer: string, signed: string, signature: string) {
  const options = { files: { signature, signers: trust.text, revoked: trust.revoked }, input: signed }
  const ask = (action: string, ...args: string[]) =>
    inTurn(() =>
      openssh(
        'ssh-keygen',
        root,
        ['-Y', action, '-n', signatureNamespace, '-s', 'signature', ...args],
        options,
      ),
    )
  const { ok, output, said } = await ask(
    'verify',
    '-f',
    'signers',
    '-I',
    signer,
    ...(trust.revoked ? ['-r', 'revoked'] : []),
  )
  if (ok) return { key: output.trim().split(' ').at(-1) ?? '' }
  if (!(await ask('check-novalidate')).ok)
    return 'does not match its signature: it was edited, or the signature is from something else'
  const cause = /^signers:\d+: (.+)/m.exec(said)?.[1] ?? 'it is revoked, or not certified for that name'
  return `is signed with a key that ${trust.name} does not allow now (${cause.trim()})`
}

/** The statement, or what is wrong with the file. It rejects only if `ssh-keygen` cannot be run. */
async function verify(root: string, trust: Trust, file: ReviewFile): Promise<Verified | string> {
  const orProblem = <Result>(read: () => Result) => {
    try {
      return read()
    } catch (error) {
      return messageOf(error)
    }
  }
  const text = attempt(() => file.read())
  const parts = text === undefined ? 'cannot be read as UTF-8 text' : orProblem(() => splitSignature(text))
  if (typeof parts === 'string') return parts
  const answer =
    distrust(trust, file.header, parts.signature) ??
    (await askSshKeygen(root, trust, file.header.signer, parts.signed, parts.signature))
  if (typeof answer === 'string') return answer
  const statement = orProblem(() => parseStatement(parts.signed, sha256))
  if (typeof statement === 'string') return statement
  // Under another id, an approval would escape the objection that names it.
  if ((idInName(file.name) ?? statement.id) !== statement.id) return `was renamed: its id is ${statement.id}`
  return isDeepStrictEqual(statement.header, file.header)
    ? { ...statement, ...answer }
    : 'changed while it was read'
}

export function claimsUnder(root: string, trust: Trust): (file: ReviewFile) => FileClaim {
  const personOf = peopleOf(trust.signers)
  return (file) => {
    let verifying: Promise<Verified | undefined> | undefined
    const claim: FileClaim = {
      name: file.name,
      header: file.header,
      person: personOf(file.header.signer),
      id: idInName(file.name) ?? statementId(attempt(() => splitSignature(file.read()).signed) ?? '', sha256),
      verified: () =>
        (verifying ??= verify(root, trust, file).then((result) => {
          if (typeof result !== 'string') return result
          claim.problem = result
          return undefined
        })),
    }
    return claim
  }
}
