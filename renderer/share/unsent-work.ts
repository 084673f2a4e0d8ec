import { Doc } from 'yjs'
import { isReviewCommand, type ReviewCommand } from '#shared/client/pending'
import { typedPassages } from '#shared/client/typing'
import { parseOptions, parsePlan } from '#shared/plan/parse'
import type { OpenedPlan } from '#shared/protocol/plans'
import { describeRequest, quoted } from '#shared/review/describe'
import { readReview, textOf } from '#shared/review/documents'
import type { Thread, ThreadDraft } from '#shared/review/model'
import { newThreadIn, requestText } from '../threads/compose'
import { connection } from '../workspace/host/connection'
import { hasUnsentTyping, keptPlans, outbox, typingIn, unknownTypist } from '../workspace/host/guest-storage'
import { nameOf } from '../workspace/plan/labels'

interface Item {
  label: string
  text: string
}

/** What a guest wrote on one plan that the host has not confirmed, or that they had not sent yet. */
export interface UnsentWork {
  id: string
  name: string
  items: Item[]
  /** The whole plan, if it holds unsent typing. */
  text?: string
}

const stanceLabels = { approve: 'Approval', object: 'Objection' }

function newThread(draft: ThreadDraft): Item {
  const { target, body } = draft
  const place =
    target.kind === 'plan'
      ? 'the plan'
      : quoted(target.kind === 'step' ? target.step.title : target.anchor.quote)
  return {
    label: `${describeRequest(draft)}, on ${place}`,
    text: [requestText(draft), body].filter(Boolean).join('\n'),
  }
}

type NameThread = (id: string) => string

function commandItems({ name, input }: ReviewCommand, thread: NameThread): Item[] {
  switch (name) {
    case 'thread.add':
      return input.drafts.map(newThread)
    case 'thread.reply':
      return [{ label: `Reply to ${thread(input.thread)}`, text: input.body }]
    case 'thread.edit':
      return [
        {
          label: `Edit in ${thread(input.thread)}`,
          text: [input.text, input.body].filter(Boolean).join('\n'),
        },
      ]
    case 'thread.set':
      return [{ label: `Mark ${thread(input.thread)} as ${input.state}`, text: '' }]
    case 'stance.set':
      return [
        input.stance
          ? { label: stanceLabels[input.stance], text: input.note ?? '' }
          : { label: 'Withdrawal of your stance', text: '' },
      ]
  }
}

function draftItems(drafts: Record<string, string>, thread: NameThread): Item[] {
  return Object.entries(drafts).flatMap(([field, text]) => {
    const [kind, id = ''] = field.split('/')
    switch (kind) {
      case 'new':
        return newThread(newThreadIn(text))
      case 'reply':
        return { label: `Reply to ${thread(id)}`, text }
      case 'edit':
        return { label: `Edit in ${thread(id)}`, text }
      case 'stance':
        return id
          ? []
          : { label: stanceLabels[drafts['stance/choice'] === 'object' ? 'object' : 'approve'], text }
      case 'step': {
        const fields = JSON.parse(text) as [name: string, before: string, text: string][]
        return { label: 'Step', text: fields.map(([name, , typed]) => `${name}: ${typed}`).join('\n') }
      }
      default:
        return { label: kind === 'commands' ? 'Commands' : 'Note', text }
    }
  })
}

async function readCopy<Value>(room: string, read: (doc: Doc) => Value) {
  const doc = new Doc()
  await connection.route.keep?.(room, doc)
  const value = read(doc)
  doc.destroy()
  return value
}

const holds = (thread: Thread, id: string) => [thread, ...thread.replies].some((each) => each.id === id)

async function workOn(opened: OpenedPlan): Promise<UnsentWork> {
  const { entry, rooms, drafts } = opened
  const { threads } = await readCopy(rooms.review, readReview)
  const nameThread = (id: string) => {
    const thread = threads.find((each) => holds(each, id))
    return thread ? quoted(thread.body || describeRequest(thread)) : 'a thread'
  }
  const starts = typingIn(rooms.text).get() ?? {}
  const [text, passages] = await readCopy(
    rooms.text,
    (doc) => [textOf(doc).toJSON(), typedPassages(doc, starts)] as const,
  )
  const typed = hasUnsentTyping(opened)
  const commands = outbox
    .all()
    .filter(isReviewCommand)
    .filter(({ input }) => input.plan === entry.id)
  const unlisted =
    unknownTypist in starts
      ? 'Any typing from before Planroom was upgraded'
      : typed && passages.length === 0 && 'Deletions or spacing in the plan'
  const items = [
    ...passages.map((passage) => ({ label: 'Typed in the plan', text: passage })),
    ...(unlisted ? [{ label: unlisted, text: '' }] : []),
    ...commands.flatMap((command) => commandItems(command, nameThread)),
    ...draftItems(drafts, nameThread).map((item) => ({ ...item, label: `Draft: ${item.label}` })),
  ]
  const { title } = parsePlan(text, parseOptions(entry))
  return { id: entry.id, name: nameOf({ ...entry, title }), items, text: typed ? text : undefined }
}

/** Read from the browser's storage alone, so it needs neither the host nor an open plan. */
export const unsentWork = async () =>
  (await Promise.all(keptPlans().map(workOn)))
    .filter(({ items }) => items.length > 0)
    .sort((a, b) => a.name.localeCompare(b.name))

export const workAsText = (work: UnsentWork[]) =>
  work
    .flatMap(({ name, items }) => [
      `# ${name}`,
      ...items.map(({ label, text }) => `${label}\n${text}`.trimEnd()),
    ])
    .join('\n\n')
