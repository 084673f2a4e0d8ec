import { isReviewCommand, type ReviewCommand } from '#shared/client/pending'
import { draftsIn, setDraft } from '../drafts/drafts'
import { complain } from '../ui/toasts'
import { connection } from '../workspace/host/connection'
import { GuestConnection } from '../workspace/host/guest-connection'
import { hasUnsentTyping, keptPlans, lastWelcome } from '../workspace/host/guest-storage'
import { showProject } from '../workspace/navigation'
import { openSession } from '../workspace/plan/session'
import { useApp } from '../workspace/store'

/** The drafts, by field, from which a command's words can be sent again. */
function draftsOf({ name, input }: ReviewCommand): Record<string, string> {
  switch (name) {
    case 'thread.add':
      return Object.fromEntries(input.drafts.map((draft) => [`new/${draft.id}`, JSON.stringify(draft)]))
    case 'thread.reply':
      return { [`reply/${input.thread}`]: input.body }
    case 'thread.edit': {
      const field = `edit/${input.reply ?? input.thread}`
      return { [field]: input.body, [`${field}/text`]: input.text ?? '' }
    }
    case 'thread.set':
      return {}
    case 'stance.set':
      return { stance: input.note ?? '', 'stance/choice': input.stance ?? '' }
  }
}

async function backToDrafts(command: ReviewCommand) {
  const session = await openSession(command.input.plan)
  const drafts = draftsIn(session.store)
  for (const [field, text] of Object.entries(draftsOf(command)))
    setDraft(field, drafts[field] ?? text, session.store)
  session.release()
}

/** Carries on from an earlier load of the page, once the host has answered or has turned out to be away. */
export async function resume(): Promise<void> {
  for (const { message, answer } of connection instanceof GuestConnection ? connection.resent : [])
    answer
      .catch(async (refusal: unknown) => {
        complain(refusal)
        if (isReviewCommand(message)) await backToDrafts(message)
      })
      .catch(complain)
  // A session that is released stays open until the host has its typing.
  for (const { entry } of keptPlans().filter(hasUnsentTyping))
    openSession(entry.id).then((session) => session.release(), complain)

  const welcome = lastWelcome.get()
  if (!welcome || useApp.getState().you) return
  useApp.setState(welcome)
  await showProject(await connection.send('project.shared', {}))
}
