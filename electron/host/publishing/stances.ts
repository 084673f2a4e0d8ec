import { addTo } from '#shared/checks/cache'
import { latestOf } from '#shared/published/fold'
import { isAgainst } from '#shared/published/header'
import type { Verified } from '#shared/published/tally'
import type { Stance } from '#shared/review/model'
import { publishedPerson } from './people'
import type { PlanReviews } from './plan-reviews'
import type { ReviewFolder } from './review-folder'

function stanceIn({ header, body }: Verified, textHash: string): Stance {
  const stance = isAgainst(header) ? 'object' : 'approve'
  return {
    by: publishedPerson(header.signer),
    stance,
    note: body.note ?? '',
    textHash,
    at: Date.parse(header.date),
  }
}

const latest = (statements: Verified[]) =>
  latestOf(statements.map((statement) => ({ statement }))).map(({ statement }) => statement)

/** One person's. Only an approval that the tally counts may have the present text's hash. */
function stanceOf(person: string, own: Verified[], { subject, standings }: PlanReviews): Stance[] {
  const standing = standings.find((each) => each.person === person)
  if (standing?.kind === 'approves' || standing?.kind === 'objects')
    return [stanceIn(standing.statement, subject.hash)]
  const last = latest(
    own.filter(({ header }) => isAgainst(header) || (header.position === 'approve' && !header.scripted)),
  )
  const earlier = last.find(({ header }) => isAgainst(header)) ?? last[0]
  return earlier && earlier.header.text !== subject.hash ? [stanceIn(earlier, earlier.header.text)] : []
}

const reportedIn = ({ header, body }: Verified): Stance[] =>
  (body.guests ?? []).map(({ name, stance, note = '' }) => ({
    by: publishedPerson(header.signer, name),
    stance,
    note,
    textHash: header.text,
    at: Date.parse(header.date),
  }))

/** The stances of everyone but the owner, whose own verdict counts for them. */
export function publishedStances(reviews: PlanReviews, folder: ReviewFolder): Stance[] {
  const byPerson = new Map<string, Verified[]>()
  for (const statement of reviews.statements)
    if (!folder.isOwner(statement.header.signer))
      addTo(byPerson, folder.personOf(statement.header.signer), statement)
  return [...byPerson].flatMap(([person, own]) => [
    ...stanceOf(person, own, reviews),
    ...latest(own).slice(0, 1).flatMap(reportedIn),
  ])
}
