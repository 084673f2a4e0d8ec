import { counted } from '#shared/checks/wording'
import type { Position } from '#shared/published/header'
import type { Standing, Subject } from '#shared/published/tally'
import type { ProjectSettings } from '../../../project/model'
import type { UnreadableFile } from '../../../published/files'
import { publishedPaths } from '../../../published/places'
import type { Trust } from '../../../published/trust'
import type { FileClaim } from '../../../published/verifier'

export interface TrustedProject {
  root: string
  revision: string
  trust: Trust
  /** As the trusted commit has them, and as the working tree does. */
  settings: ProjectSettings
  onBranch: ProjectSettings
  claims: FileClaim[]
}

const maxNotes = 10

const capped = (notes: string[]) =>
  notes.length > maxNotes
    ? [...notes.slice(0, maxNotes), `And ${notes.length - maxNotes} more such files.`]
    : notes

const countsForNothing = ({ name, problem }: { name: string; problem?: string }) =>
  `Unverified: ${publishedPaths.reviews}/${name} ${problem}.`

export const unreadableNotes = (files: UnreadableFile[]) => capped(files.map(countsForNothing))

const objections: Partial<Record<Position, string>> = { revise: 'requested changes', reject: 'rejected it' }

function noteOn(standing: Standing): string[] {
  const { signer, position } = standing.statement.header
  switch (standing.kind) {
    case 'approves':
      return []
    case 'objects':
      return [
        `${signer} ${objections[position] ?? 'objects'}${standing.outweighs ? ', which outweighs their approval' : ''}.`,
      ]
    case 'scripted':
      return [`The approval by ${signer} is scripted, and a scripted approval never counts.`]
    case 'changed':
      return [
        `The plan has changed since ${signer} approved it: a box was cleared, or a tick is in no checkbox.`,
      ]
  }
}

/** Those who approved an earlier text at this path, and have said nothing of the present one. */
async function approvedEarlier(claims: FileClaim[], path: string, subject: Subject, standings: Standing[]) {
  const heard = new Set(standings.map(({ person }) => person))
  const notes = []
  for (const claim of claims) {
    const { plan, position, scripted, unticked, signer } = claim.header
    if (plan !== path || position !== 'approve' || scripted || unticked === subject.unticked) continue
    if (heard.has(claim.person) || !(await claim.verified())) continue
    heard.add(claim.person)
    notes.push(`The plan has changed since ${signer} approved it.`)
  }
  return notes
}

/** Who approved a plan, or all that is missing. `path` is from the project's root. */
export async function explain(
  project: TrustedProject,
  path: string,
  subject: Subject,
  standings: Standing[],
) {
  const { revision, trust, settings, onBranch, claims } = project
  const approving = standings.filter((standing) => standing.kind === 'approves')
  const names = approving.map(({ statement }) => statement.header.signer).join(', ')
  const approved = approving.length >= settings.approvals
  const earlier = approved ? [] : await approvedEarlier(claims, path, subject, standings)
  const unverified = claims.filter(
    ({ problem, header }) => problem && (header.unticked === subject.unticked || header.plan === path),
  )
  const notes = [
    ...standings.flatMap(noteOn),
    ...earlier,
    ...capped([...new Set(unverified.map(countsForNothing))]),
  ]
  if (approved) {
    const progress = approving.find((standing) => standing.progress)?.progress
    const ticks = progress ? `; in progress, ${progress.done} of ${progress.total}` : ''
    return { approved, outcome: `approved by ${names}${ticks}`, notes }
  }
  if (trust.signers.lines.length === 0)
    notes.push(`There is no signer in ${trust.name}. Merge that file first.`)
  else if (notes.length + approving.length === 0)
    notes.push('No approval of this text is published. Run `planroom publish`, and commit its file.')
  if (onBranch.approvals < settings.approvals)
    notes.push(`\`approvals\` is ${onBranch.approvals} here, but only its value at ${revision} counts.`)
  const given = `${approving.length} of ${counted(settings.approvals, 'approval')}${names && ` (${names})`}`
  return { approved, outcome: `not approved: ${given}`, notes }
}
