import * as v from 'valibot'
import { Refusal } from '#shared/protocol/refusal'
import type { Round } from '#shared/review/model'

/** What a hook prints, as JSON. */
export type HookOutput = Record<string, unknown>

/** An agent asks for its plan to be reviewed. */
export interface PlanCall {
  kind: 'plan'
  session: string
  cwd: string
  path: string
  notice?: string
  /** An approval's notes go with the `finished` call. */
  notesFollow?: boolean
  /** Whether the user has cancelled the call, for an agent that then leaves its hook running. */
  isWithdrawn?(): boolean
  /** `source` is the plan's text, as the verdict left it. */
  answer(round: Round, source: string): HookOutput
  /** Sends the model back to planning, with this message. */
  sendBack(message: string): HookOutput
}

export type HookCall =
  | PlanCall
  /** The agent's own approval step is over. `pass` hands it the notes of the approval that released it. */
  | { kind: 'finished'; session: string; approved: boolean; pass(approval: Round): HookOutput }
  | { kind: 'other' }

/** Planroom's own places, for an agent that has none. */
export interface HookFiles {
  /** Saves a plan that has no file, and returns its path. */
  keepPlan(session: string, text: string): string
  /** Where a long message about that plan can go. */
  messageFile(plan: string): string
}

/** One agent's side of the conversation. */
export interface Hook {
  /** It throws a `Refusal` at bad input. */
  read(payload: unknown, files: HookFiles): HookCall
  /** The payload or the plan cannot be used. */
  refuse(message: string): HookOutput
  /** There is no verdict, and the model cannot help that. */
  giveUp(reason: string): HookOutput
}

/** `doctor` sends this in place of an agent's payload, and a working hook sends it back. */
export const probe = '{"planroom":"probe"}'

export const cancelled = 'The review was cancelled in Planroom. The plan is not approved.'

export function parsePayload<Schema extends v.GenericSchema>(schema: Schema, payload: unknown) {
  const parsed = v.safeParse(schema, payload, { abortEarly: true })
  if (parsed.success) return parsed.output
  const field = v.getDotPath(parsed.issues[0])
  throw new Refusal(`The hook's input ${field ? `has no usable "${field}"` : 'is not a JSON object'}.`)
}
