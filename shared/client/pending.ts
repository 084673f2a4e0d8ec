import type { CommandInput, CommandMessage } from '../protocol/messages'
import type { Person, Review, Thread } from '../review/model'

const names = ['thread.add', 'thread.reply', 'thread.edit', 'thread.set', 'stance.set'] as const
type Name = (typeof names)[number]

/** A command by which a person says something in a review. Its effect can be shown before the host has answered. */
export type ReviewCommand = { [Each in Name]: { id: string; name: Each; input: CommandInput<Each> } }[Name]

export const isReviewCommand = (message: CommandMessage): message is ReviewCommand =>
  names.some((name) => name === message.name)

/** A command whose effect has not come back from the host. */
export type Pending = ReviewCommand & { author: Person; at: number }

function changeThread(
  review: Review,
  id: string,
  change: (thread: Thread) => Partial<Thread> | false,
): Review {
  const thread = review.threads.find((each) => each.id === id)
  const changed = thread && change(thread)
  return changed
    ? { ...review, threads: review.threads.map((each) => (each === thread ? { ...each, ...changed } : each)) }
    : review
}

function edited(
  { body: before, request, replies }: Thread,
  { reply, body, text }: CommandInput<'thread.edit'>,
) {
  if (reply)
    return (
      replies.some((each) => each.id === reply && each.body !== body) && {
        replies: replies.map((each) => (each.id === reply ? { ...each, body } : each)),
      }
    )
  if (request && 'text' in request && text !== undefined && text !== request.text)
    return { body, request: { ...request, text } }
  return body !== before && { body }
}

/** The review as it will be once the host has carried out the command. It is the same object if that shows already. */
export function withPending(review: Review, { id, name, input, author, at }: Pending): Review {
  switch (name) {
    case 'thread.add': {
      const known = new Set(review.threads.map((thread) => thread.id))
      const made = {
        author,
        at,
        round: (review.rounds.at(-1)?.number ?? 0) + 1,
        state: 'open' as const,
        replies: [],
      }
      const added = input.drafts
        .filter((draft) => !known.has(draft.id))
        .map((draft) => ({ ...draft, ...made }))
      return added.length > 0 ? { ...review, threads: [...review.threads, ...added] } : review
    }
    case 'thread.reply':
      return changeThread(
        review,
        input.thread,
        ({ replies }) =>
          !replies.some((reply) => reply.id === id) && {
            replies: [...replies, { id, author, at, body: input.body }],
          },
      )
    case 'thread.edit':
      return changeThread(review, input.thread, (thread) => edited(thread, input))
    case 'thread.set':
      return changeThread(
        review,
        input.thread,
        ({ state }) => state !== input.state && { state: input.state },
      )
    case 'stance.set': {
      const { stance, note = '', seen } = input
      const own = review.stances.find(({ by }) => by.id === author.id)
      if (stance ? own?.stance === stance && own.note === note && own.textHash === seen : !own) return review
      const others = review.stances.filter((each) => each !== own)
      return {
        ...review,
        stances: stance ? [...others, { by: author, stance, note, textHash: seen, at }] : others,
      }
    }
  }
}

/** Whether the command makes or changes the thread or reply with this id, or the stance of the person with it. */
export function concerns({ id, name, input, author }: Pending, subject: string): boolean {
  switch (name) {
    case 'thread.add':
      return input.drafts.some((draft) => draft.id === subject)
    case 'thread.reply':
      return id === subject
    case 'thread.edit':
      return (input.reply ?? input.thread) === subject
    case 'thread.set':
      return input.thread === subject
    case 'stance.set':
      return author.id === subject
  }
}
