import { readFileSync } from 'node:fs'
import * as v from 'valibot'
import type { Round } from '#shared/review/model'
import { attempt } from '../../project/files/disk'
import { fittedUnescaped, hasNotes, withText } from '../message'
import { cancelled, parsePayload, type Hook, type PlanCall } from '../hook'

const payloadSchema = v.object({
  session_id: v.string(),
  turn_id: v.optional(v.string()),
  cwd: v.string(),
  transcript_path: v.nullish(v.string()),
  last_assistant_message: v.nullish(v.string()),
})

const messageLine = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    type: v.literal('response_item'),
    payload: v.object({ role: v.string(), content: v.array(v.object({ text: v.optional(v.string(), '') })) }),
  }),
)

/** The text of a message's last `<proposed_plan>` block. Only tags on lines of their own count, not mentions in prose. */
function proposedPlan(message: string) {
  const lines = message.split(/\r?\n/)
  const lastLine = (tag: string) => lines.findLastIndex((line) => line.trim() === tag)
  const [open, close] = [lastLine('<proposed_plan>'), lastLine('</proposed_plan>')]
  const text =
    open < 0
      ? ''
      : lines
          .slice(open + 1, close > open ? close : undefined)
          .join('\n')
          .trim()
  return text ? `${text}\n` : undefined
}

/** The plan that the model proposed in this turn, since its latest feedback. Any earlier plan has been reviewed already. */
function planInTranscript(path: string, turn: string) {
  const transcript = attempt(() => readFileSync(path))
  const start = transcript?.indexOf(JSON.stringify(turn)) ?? -1
  if (!transcript || start < 0) return undefined
  for (const line of transcript.toString('utf8', start).split('\n').reverse()) {
    const message = v.safeParse(messageLine, line)
    if (!message.success) continue
    const { role, content } = message.output.payload
    if (role !== 'assistant') return undefined
    const plan = proposedPlan(content.map(({ text }) => text).join(''))
    if (plan) return plan
  }
  return undefined
}

/** Only `decision: block` gets text to the model, so an approval with notes is sent that way too. */
function answer(round: Round, source: string, sendBack: PlanCall['sendBack']) {
  if (round.verdict === 'cancel') return { continue: false, stopReason: cancelled }
  const feedback = withText(round, source).trimEnd()
  if (round.verdict !== 'approve')
    return sendBack(`${feedback}\n\nGive the whole new plan in a proposed_plan block.`)
  if (!hasNotes(round))
    return { systemMessage: 'Approved in Planroom. Start the work here when you are ready.' }
  return sendBack(
    `${feedback}\n\nThis plan is approved. Do not propose it again. Say so in one line and end your turn. When the user starts the work, follow the plan and the notes above.`,
  )
}

const notice =
  'Codex takes no approval or edit mode from Planroom. After you approve, start the work in Codex.'

export const hook: Hook = {
  read(payload, files) {
    const { session_id: session, turn_id: turn, cwd, ...call } = parsePayload(payloadSchema, payload)
    // In Plan mode Codex leaves the plan out of its last message.
    const plan =
      proposedPlan(call.last_assistant_message ?? '') ??
      (call.transcript_path && turn && planInTranscript(call.transcript_path, turn))
    if (!plan) return { kind: 'other' }
    const path = files.keepPlan(session, plan)
    const sendBack = (message: string) => ({
      decision: 'block',
      reason: fittedUnescaped(message, /[<>&]/, () => files.messageFile(path)),
    })
    return {
      kind: 'plan',
      session,
      cwd,
      path,
      notice,
      sendBack,
      answer: (round, source) => answer(round, source, sendBack),
    }
  },
  /** This hook runs after every turn, so blocking here would never let a turn end. */
  refuse: (systemMessage) => ({ systemMessage }),
  /** The turn ends, and only the person can start the work. */
  giveUp: (reason) => ({ systemMessage: `${reason} The plan is not approved.` }),
}
