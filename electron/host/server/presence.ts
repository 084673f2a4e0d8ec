import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import * as v from 'valibot'
import { ownPresence, type PresenceState } from '#shared/protocol/presence'
import type { Person } from '#shared/review/model'

interface Entry {
  id: number
  clock: number
  state: PresenceState | null
}

/** Who is in a room. Each socket speaks for one awareness id, under the name that the host gives it. */
export class Presence<Member> {
  readonly #entries = new Map<Member, Entry & { person: string }>()
  readonly #changed = new Map<number, Entry>()

  update(member: Member, person: Person, update: Uint8Array): void {
    const decoder = decoding.createDecoder(update)
    for (let left = decoding.readVarUint(decoder); left > 0; left--) {
      const id = decoding.readVarUint(decoder)
      const clock = decoding.readVarUint(decoder)
      const json = decoding.readVarString(decoder)
      const own = this.#entries.get(member)
      // Clients echo what they hear of others, so a foreign id is no offence.
      if (own ? own.id !== id || clock <= own.clock : !this.#claim(id, person)) continue
      const said = v.parse(v.nullable(ownPresence), JSON.parse(json))
      const entry = {
        id,
        clock,
        state: said && { ...said, user: { ...person, colorLight: `${person.color}33` } },
      }
      this.#entries.set(member, { ...entry, person: person.id })
      this.#changed.set(id, entry)
    }
  }

  leave(member: Member): void {
    const entry = this.#entries.get(member)
    this.#entries.delete(member)
    if (entry) this.#changed.set(entry.id, { ...entry, state: null })
  }

  /** The awareness update for what changed since this was last asked. */
  news(): Uint8Array | undefined {
    const entries = [...this.#changed.values()]
    this.#changed.clear()
    return entries.length > 0 ? encode(entries) : undefined
  }

  everyone(): Uint8Array | undefined {
    return this.#entries.size > 0 ? encode([...this.#entries.values()]) : undefined
  }

  /** Someone who reconnects may take over the id of their old socket, which may not have closed yet. */
  #claim(id: number, person: Person) {
    const holder = [...this.#entries].find(([, entry]) => entry.id === id)
    return !holder || (holder[1].person === person.id && this.#entries.delete(holder[0]))
  }
}

const encode = (entries: Entry[]) =>
  encoding.encode((encoder) => {
    encoding.writeVarUint(encoder, entries.length)
    for (const { id, clock, state } of entries) {
      encoding.writeVarUint(encoder, id)
      encoding.writeVarUint(encoder, clock)
      encoding.writeVarString(encoder, JSON.stringify(state))
    }
  })
