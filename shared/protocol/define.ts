import * as v from 'valibot'
import type { Role } from '../review/model'

export interface CommandSpec<Input extends v.GenericSchema = v.GenericSchema, Result = unknown> {
  /** The least role that may send it. */
  role: Role
  input: Input
  /** Carries the result's type. It has no value. */
  result?: Result
}

/** `command('owner', { path: v.string() }).returning<ProjectView>()` */
export function command<Entries extends v.ObjectEntries>(role: Role, entries: Entries) {
  const input = v.object(entries)
  return { returning: <Result = void>(): CommandSpec<typeof input, Result> => ({ role, input }) }
}

export const id = v.pipe(v.string(), v.nonEmpty(), v.maxLength(200))

/** The host checks a guest's access to the plan named by a `plan` field. Only the owner's commands may name several. */
export const plan = id

/** Anything that a person writes, short of a plan. */
export const words = v.pipe(v.string(), v.maxLength(100_000, 'The text is longer than 100,000 characters.'))
