import type { IndexeddbPersistence } from 'y-indexeddb'
import { Doc } from 'yjs'
import type { TypingStarts } from '#shared/client/typing'
import type { CommandInput, CommandMessage, Events } from '#shared/protocol/messages'
import type { OpenedPlan, ProjectView } from '#shared/protocol/plans'
import { invite, kept, keptUnder } from './invite'

// What a guest's browser keeps, beside its copies of the rooms: the host's last answers, and what is still to be sent.

export const lastWelcome = kept<Events['welcome']>('welcome')
export const lastProject = kept<ProjectView>('project.shared/')
export const lastOpened = (plan: string) => kept<OpenedPlan>(`plan.open/${plan}`)
/** Why the host turned this invite away, until it lets it in again. */
export const lastRefusal = kept<string | null>('refusal')
/** The id of the latest stance command on a plan, from any tab. */
export const lastStance = (plan: string) => kept<string>(`stance/${plan}`)
export const typingIn = (room: string) => kept<TypingStarts>(`typing/${room}`)

let history: Promise<IndexeddbPersistence> | undefined

/** An answer about a plan's history. Whole texts would soon fill `localStorage`, so these go to the browser's database. */
export function lastInHistory(question: string) {
  const database = (history ??= import('y-indexeddb').then(
    ({ IndexeddbPersistence }) => new IndexeddbPersistence(`${invite?.secret}/history`, new Doc()),
  ))
  return {
    async get() {
      const json: unknown = await (await database).get(question)
      return typeof json === 'string' ? (JSON.parse(json) as unknown) : undefined
    },
    set: (answer: unknown) => void database.then((opened) => opened.set(question, JSON.stringify(answer))),
  }
}

const unsent = kept<CommandMessage[]>('unsent')

/** The commands that the host has not answered, oldest first. */
export const outbox = {
  all: () => unsent.get() ?? [],
  put: (message: CommandMessage) =>
    unsent.set([...outbox.all().filter(({ id }) => id !== message.id), message]),
  remove: (id: string) => unsent.set(outbox.all().filter((message) => message.id !== id)),
}

/** The plan with its drafts as they are after those of `messages` that save one. */
export function withDrafts(opened: OpenedPlan, messages: CommandMessage[]): OpenedPlan {
  const saved = messages
    .flatMap(({ name, input }) => (name === 'draft.save' ? [input as CommandInput<'draft.save'>] : []))
    .filter(({ plan }) => plan === opened.entry.id)
  const drafts = { ...opened.drafts, ...Object.fromEntries(saved.map(({ field, text }) => [field, text])) }
  return { ...opened, drafts: Object.fromEntries(Object.entries(drafts).filter(([, text]) => text)) }
}

/** The plans that were opened in this browser, even those that are no longer shared. */
export const keptPlans = () =>
  keptUnder('plan.open/').flatMap((id) => {
    const opened = lastOpened(id).get()
    return opened ? [withDrafts(opened, outbox.all())] : []
  })

export const hasUnsentTyping = ({ rooms }: OpenedPlan) =>
  Object.keys(typingIn(rooms.text).get() ?? {}).length > 0

/** Stands in `TypingStarts` for the pages of release 0.2.0, which kept typing without noting whether it was sent. */
export const unknownTypist = 0

/** Brings what a page of release 0.2.0 kept into the present form. Such a page's status has no `setAside`. */
export function upgradeKeptPlans(): void {
  for (const opened of keptPlans()) {
    if (Object.hasOwn(opened.status, 'setAside')) continue
    if (lastWelcome.get()?.you.role === 'edit') typingIn(opened.rooms.text).set({ [unknownTypist]: 0 })
    lastOpened(opened.entry.id).set({ ...opened, status: { state: opened.status.state, setAside: [] } })
  }
}
