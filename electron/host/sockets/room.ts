import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import * as sync from 'y-protocols/sync'
import * as Y from 'yjs'
import { closeCodes } from '#shared/protocol/messages'
import { hasRole } from '#shared/protocol/roles'
import type { Access } from '../client'
import type { Channel } from './channel'
import { Presence } from './presence'

const syncMessage = 0
const awarenessMessage = 1

function message(type: number, write: (encoder: encoding.Encoder) => void) {
  return encoding.encode((encoder) => {
    encoding.writeVarUint(encoder, type)
    write(encoder)
  })
}

/** The host's end of y-websocket, for one document. */
export class Room {
  readonly #doc: Y.Doc
  readonly #writers: 'editors' | 'host'
  readonly #members = new Set<Channel>()
  readonly #presence = new Presence<Channel>()
  #outgoing: { update: Uint8Array; origin: unknown }[] = []

  constructor(doc: Y.Doc, writers: 'editors' | 'host') {
    this.#doc = doc
    this.#writers = writers
    doc.on('update', (update, origin) => {
      // The host stores its own changes in the same turn. Nobody may see one that a crash could take back.
      if (this.#outgoing.push({ update, origin }) === 1) queueMicrotask(() => this.#broadcast())
    })
  }

  join(channel: Channel, access: Access, left: () => void): void {
    this.#members.add(channel)
    channel.listen(
      (data) => {
        try {
          if (this.#members.has(channel)) this.#receive(channel, access, data)
        } catch {
          this.#members.delete(channel)
          channel.close(closeCodes.malformed, 'That message was not valid.')
        }
      },
      () => {
        this.#members.delete(channel)
        this.#announce(this.#presence.leave(channel), this.#members)
        left()
      },
    )
    if (this.#mayWrite(access))
      channel.send(message(syncMessage, (encoder) => sync.writeSyncStep1(encoder, this.#doc)))
    this.#announce(this.#presence.everyone(), [channel])
  }

  close(): void {
    for (const channel of this.#members) channel.close(1001, 'The room is closing.')
    this.#members.clear()
  }

  #mayWrite({ person }: Access) {
    return this.#writers === 'editors' && hasRole(person, 'edit')
  }

  #receive(channel: Channel, access: Access, data: Uint8Array) {
    const decoder = decoding.createDecoder(data)
    const type = decoding.readVarUint(decoder)
    if (type === awarenessMessage) {
      // The sender gets its own back too: a client that hears nothing for 30 seconds reconnects.
      const update = this.#presence.update(channel, access.person, decoding.readVarUint8Array(decoder))
      return this.#announce(update, this.#members)
    }
    if (type !== syncMessage) return
    const step = decoding.readVarUint(decoder)
    const payload = decoding.readVarUint8Array(decoder)
    if (step === sync.messageYjsSyncStep1)
      channel.send(message(syncMessage, (encoder) => sync.writeSyncStep2(encoder, this.#doc, payload)))
    else if (this.#mayWrite(access)) Y.applyUpdate(this.#doc, payload, channel)
  }

  #broadcast() {
    for (const { update, origin } of this.#outgoing.splice(0)) {
      const data = message(syncMessage, (encoder) => sync.writeUpdate(encoder, update))
      for (const channel of this.#members) if (channel !== origin) channel.send(data)
    }
  }

  #announce(update: Uint8Array | undefined, channels: Iterable<Channel>) {
    if (!update) return
    const data = message(awarenessMessage, (encoder) => encoding.writeVarUint8Array(encoder, update))
    for (const channel of channels) channel.send(data)
  }
}
