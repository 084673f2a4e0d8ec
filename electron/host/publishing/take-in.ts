import { addTo, cached } from '#shared/checks/cache'
import { fold, type FoldedThread, type Said } from '#shared/published/fold'
import type { PublishedReply, Statement } from '#shared/published/statement'
import type { Reply, Thread } from '#shared/review/model'
import { attempt } from '../../project/files/disk'
import { sha256 } from '../../system/sha256'
import type { OpenPlan } from '../plans/open-plan'
import { vetted } from '../review/admit'
import { publishedPerson, shortId } from './people'
import type { PlanReviews } from './plan-reviews'
import type { ReviewFolder } from './review-folder'
import { publishedStances } from './stances'
import { anchorer } from './targets'

const isLocal = ({ author }: Pick<Thread, 'author'>) => !author.published

const saidBy = ({ name, words, statement }: Said<PublishedReply> | FoldedThread) => ({
  id: name,
  author: publishedPerson(statement.header.signer, words.by),
  at: Date.parse(words.date),
  body: words.body,
})

function withReplies(thread: Thread, published: Reply[], keepsOld: boolean): Reply[] {
  const ids = new Set(published.map(({ id }) => id))
  const own = new Set(thread.replies.filter(isLocal).map(({ id }) => shortId(id)))
  return [
    ...thread.replies.filter((reply) => isLocal(reply) || (keepsOld && !ids.has(reply.id))),
    ...published.filter(({ id }) => !own.has(id.slice(id.lastIndexOf('/') + 1))),
  ].sort((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1))
}

/** The plan's threads as the statements leave them, by id. Nothing means that the thread goes. */
function threadsAfter(plan: OpenPlan, { statements, subject }: PlanReviews, folder: ReviewFolder) {
  const discussion = fold(statements)
  const { threads, rounds } = plan.review
  const round = rounds.length + 1
  const sent = new Set(rounds.flatMap((each) => each.threads))
  const byName = new Map(threads.map((thread) => [thread.published?.name, thread]))
  const ownById = new Map(threads.filter(isLocal).map((thread) => [shortId(thread.id), thread]))
  const replies = new Map<string, Reply[]>()
  for (const said of discussion.replies) addTo(replies, said.words.thread, saidBy(said))
  const anchorerFor = cached((statement: Statement) => anchorer(plan, statement))
  const isAtSubject = sha256(plan.text) === subject.hash

  /** What the owner has answered, closed or sent to the agent stays when its file goes, as on a switch of branch. */
  const isTouched = (thread: Thread) =>
    sent.has(thread.id) || thread.state !== thread.published?.state || thread.replies.some(isLocal)

  function merged(said: FoldedThread): Thread | undefined {
    const { name, words, statement, state, settledBy } = said
    const known =
      byName.get(name) ?? (folder.isOwner(statement.header.signer) ? ownById.get(words.id) : undefined)
    const before = known?.published
    // A pull writes the review file and the plan one after the other, so a thread may come just before its text.
    const exact = isAtSubject && statement.header.text === subject.hash
    const reworded = before?.from !== statement.id
    const thread =
      known && (isLocal(known) || !(reworded || (exact && !before.exact)))
        ? known
        : attempt(() =>
            vetted<Thread>({
              ...(known ?? { round, state, replies: [] }),
              ...saidBy(said),
              ...anchorerFor(statement)(words),
              ...(known && reworded && { renewed: round }),
            }),
          )
    if (!thread) return undefined
    // A state is taken once, so that it does not undo what the owner does afterwards.
    const heard = [...new Set([...(before?.heard ?? []), ...settledBy])].sort()
    const changes = !!known && heard.length > (before?.heard.length ?? 0) && state !== known.state
    return {
      ...thread,
      ...(changes && { state, met: undefined, renewed: round }),
      replies: withReplies(thread, replies.get(name) ?? [], !!before && isTouched(thread)),
      published: { name, from: statement.id, exact: exact || (!reworded && before.exact), state, heard },
    }
  }

  const after = new Map<string, Thread | undefined>()
  for (const thread of threads)
    if (thread.published && !isTouched(thread))
      after.set(thread.id, isLocal(thread) ? { ...thread, replies: [] } : undefined)
  for (const thread of discussion.threads.map(merged)) if (thread) after.set(thread.id, thread)
  return after
}

type Entries<Value> = {
  get(key: string): Value | undefined
  set(key: string, value: Value): unknown
  delete(key: string): void
}

const differing = <Value>(map: Entries<Value>, after: Map<string, Value | undefined>) =>
  [...after].filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(map.get(key)))

function write<Value>(map: Entries<Value>, changes: [string, Value | undefined][]) {
  for (const [key, value] of changes)
    if (value) map.set(key, value)
    else map.delete(key)
}

/** Puts a plan's published threads and stances into its review, and takes out those whose files are gone. */
export function takeIn(plan: OpenPlan, reviews: PlanReviews, folder: ReviewFolder): void {
  const threads = differing(plan.maps.threads, threadsAfter(plan, reviews, folder))
  const stances = differing(
    plan.maps.stances,
    new Map([
      ...[...plan.maps.stances].flatMap(([id, { by }]) => (by.published ? [[id, undefined] as const] : [])),
      ...publishedStances(reviews, folder).map((stance) => [stance.by.id, stance] as const),
    ]),
  )
  if (threads.length + stances.length > 0)
    plan.tidyReview((maps) => {
      write(maps.threads, threads)
      write(maps.stances, stances)
    })
}
