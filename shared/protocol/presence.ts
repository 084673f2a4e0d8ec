import * as v from 'valibot'
import type { Person } from '../review/model'

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0))
const item = v.nullish(v.object({ client: count, clock: count }))
const position = v.object({
  type: v.nullish(v.null()),
  tname: v.nullish(v.literal('text')),
  item,
  assoc: v.optional(v.number()),
})

/** What a client may say of itself in a text room's awareness. A malformed cursor would crash the others' editors. */
export const ownPresence = v.object({
  cursor: v.nullish(v.object({ anchor: position, head: position })),
  /** The number of the step that they are on. */
  step: v.nullish(count),
})

/** What the others receive. The host stamps `user`, which y-codemirror.next reads too. */
export type PresenceState = v.InferOutput<typeof ownPresence> & { user: Person & { colorLight: string } }
