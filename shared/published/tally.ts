import { addTo } from '../checks/cache'
import type { Progress } from '../plan/progress'
import { isAgainst, type Header } from './header'
import { follows, type Statement } from './statement'

/** A statement whose signature is good and whose signer is trusted. */
export interface Verified extends Statement {
  /** The fingerprint of the key that signed it. */
  key: string
}

/** A review file before it is verified. Verifying starts a program, so it is done only where it decides something. */
export interface Claim {
  header: Header
  /** As the file's name gives it. With a false one, the file is not verified. */
  id: string
  /** Who the header's signer is, whatever name they use. */
  person: string
  verified(): Promise<Verified | undefined>
}

/** A plan's text with its two hashes, as a header has them. */
export interface Subject {
  text: string
  hash: string
  unticked: string
}

/** Where one person stands on a text. */
export type Standing = { person: string; statement: Verified } & (
  | { kind: 'approves'; /** If boxes were ticked since. */ progress?: Progress }
  /** `statement` is the objection. With `outweighs`, it takes back an approval of this text. */
  | { kind: 'objects'; outweighs: boolean }
  | { kind: 'scripted' }
  /** They approved a text that differs in the brackets of something that is no checkbox, or has a box ticked that this has not. */
  | { kind: 'changed' }
)

const seenBy = ({ header }: Claim) => header.follows?.length ?? 0

/** The Markdown parser is loaded only for a plan with ticks. */
const progressOf = async ({ body }: Verified, { text }: Subject) =>
  (await import('../plan/progress')).progressSince(body.text, text)

async function firstVerified(claims: Claim[]) {
  for (const claim of claims) {
    const statement = await claim.verified()
    if (statement) return statement
  }
  return undefined
}

async function standingOf(person: string, claims: Claim[], subject: Subject): Promise<Standing | undefined> {
  const isOnText = ({ header }: Claim) => header.unticked === subject.unticked
  const objections = claims.filter(({ header }) => isAgainst(header))
  let failed: Standing | undefined
  for (const claim of claims.filter((each) => isOnText(each) && each.header.position === 'approve')) {
    // On this text, an objection gives way only to an approval that names it. On another, it must name the approval.
    const objection = await firstVerified(
      objections.filter((each) => (isOnText(each) ? !follows(claim, each) : follows(each, claim))),
    )
    const statement = objection && failed?.kind === 'objects' ? undefined : await claim.verified()
    if (!statement) continue
    const exact = statement.header.text === subject.hash
    const progress = exact ? undefined : await progressOf(statement, subject)
    if (objection) failed = { person, statement: objection, kind: 'objects', outweighs: true }
    else if (statement.header.scripted) failed ??= { person, statement, kind: 'scripted' }
    else if (exact || progress) return { person, statement, kind: 'approves', progress }
    else failed ??= { person, statement, kind: 'changed' }
  }
  if (failed) return failed
  const objection = await firstVerified(objections.filter(isOnText))
  return objection && { person, statement: objection, kind: 'objects', outweighs: false }
}

/** Where each person stands on a text, by name. `claims` may hold those on other plans too. */
export async function tally(claims: Claim[], subject: Subject): Promise<Standing[]> {
  const byPerson = new Map<string, Claim[]>()
  // The likeliest to be the latest come first. The order changes only which file is cited and how many are verified.
  const likeliest = claims
    .filter(({ header }) => header.unticked === subject.unticked || isAgainst(header))
    .sort((a, b) => seenBy(b) - seenBy(a) || b.header.date.localeCompare(a.header.date))
  for (const claim of likeliest) addTo(byPerson, claim.person, claim)
  const people = [...byPerson].sort(([a], [b]) => (a < b ? -1 : 1))
  const standings = await Promise.all(people.map(([person, own]) => standingOf(person, own, subject)))
  // A certificate may give one key several names, which `allowed_signers` does not show.
  const keys = new Set<string>()
  return standings.flatMap((standing) => {
    if (standing?.kind !== 'approves') return standing ?? []
    return keys.size < keys.add(standing.statement.key).size ? standing : []
  })
}
