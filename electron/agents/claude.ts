import * as v from 'valibot'
import { Refusal } from '#shared/protocol/refusal'
import type { Round } from '#shared/review/model'
import { cancelled, parsePayload, withRereading, withText, type Hook } from './model'

const payloadSchema = v.object({
  hook_event_name: v.picklist(['PermissionRequest', 'PostToolUse']),
  session_id: v.string(),
  cwd: v.string(),
  tool_name: v.string(),
  tool_input: v.looseObject({ plan: v.optional(v.string()), planFilePath: v.optional(v.string()) }),
})

const decide = (decision: object) => ({
  hookSpecificOutput: { hookEventName: 'PermissionRequest', decision },
})

const sendBack = (message: string) => decide({ behavior: 'deny', message })

/** Claude Code drops a message on an allow, so the notes come with the second hook. */
const pass = ({ feedback }: Round) => ({
  hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext: feedback },
})

export const hook: Hook = {
  read(payload, keep) {
    const { session_id: session, tool_input: input, ...call } = parsePayload(payloadSchema, payload)
    if (call.tool_name !== 'ExitPlanMode') return { kind: 'other' }
    if (call.hook_event_name === 'PostToolUse') return { kind: 'finished', session, pass }
    const path = input.planFilePath || (input.plan && keep(session, input.plan))
    if (!path) throw new Refusal('There is no plan to review. Write the plan file first.')

    function answer(round: Round, source: string) {
      if (round.verdict === 'cancel') return decide({ behavior: 'deny', message: cancelled, interrupt: true })
      if (round.verdict !== 'approve')
        return sendBack(
          input.planFilePath ? withRereading(round, input.planFilePath) : withText(round, source),
        )
      const mode = round.editMode === 'auto' ? 'acceptEdits' : 'default'
      return decide({
        behavior: 'allow',
        // An allow without it is ignored.
        updatedInput: { ...input, plan: source },
        updatedPermissions: [{ type: 'setMode', mode, destination: 'session' }],
      })
    }
    // The payload's `cwd` follows the agent's `cd`.
    return { kind: 'plan', session, cwd: process.env.CLAUDE_PROJECT_DIR || call.cwd, path, answer }
  },
  sendBack,
  refuse: sendBack,
  /** With no decision, the terminal's own dialog stays open. */
  giveUp: (reason) => ({ systemMessage: `${reason} Answer here in the terminal.` }),
}
