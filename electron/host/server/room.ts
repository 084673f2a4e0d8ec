import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import * as sync from 'y-protocols/sync'
import * as Y from 'yjs'
import { closeCodes, receiptMessage } from '#shared/protocol/messages'
import { hasRole } from '#shared/protocol/roles'
import { stateOf } from '#shared/review/documents'
import type { Access } from './client'
import type { Channel } from './channel'
import { Presence } from './presence'
import { judgeUpdate } from './update-guard'

const syncMessage = 0
const awarenessMessage = 1

/** Throttles `send`: it runs at once, then rests for `restMs`. All calls during a rest cause one more run after it. */
function paced(send: () => void, restMs: (costMs: number) => number) {
  let due = false
  let resting = false
  function tick() {
    resting = due
    if (!due) return
    due = false
    const start = performance.now()
    send()
    setTimeout(tick, restMs(performance.now() - start))
  }
  return () => {
    due = true
    // The host stores its own changes in the same turn. Nobody may see one that a crash could take back.
    if (!resting) queueMicrotask(tick)
    resting = true
  }
}

function message(type: number, write: (encoder: encoding.Encoder) => void) {
  return encoding.encode((encoder) => {
    encoding.writeVarUint(encoder, type)
    write(encoder)
  })
}

type ApplyUpdate = (update: Uint8Array, origin: unknown) => void

/** The host's end of y-websocket, for one document. */
export class Room {
  readonly #doc: Y.Doc
  readonly #accept?: ApplyUpdate
  readonly #members = new Set<Channel>()
  /** Members who were asked for edits that the host lacks, each with whether a receipt waits for those edits. */
  readonly #behind = new WeakMap<Channel, boolean>()
  readonly #presence = new Presence<Channel>()
  #outgoing: { update: Uint8Array; origin: unknown }[] = []
  /** Sending takes at most a third of the host's time, however many are typing. */
  readonly #sendUpdates = paced(
    () => this.#broadcast(),
    (costMs) => 2 * costMs,
  )
  readonly #sendPresence = paced(
    () => this.#announce(this.#presence.news(), this.#members),
    () => 40,
  )

  /** With no way to `accept` editors' updates, only the host writes the document. */
  constructor(doc: Y.Doc, accept?: ApplyUpdate) {
    this.#doc = doc
    this.#accept = accept
    doc.on('update', (update, origin) => {
      this.#outgoing.push({ update, origin })
      this.#sendUpdates()
    })
  }

  get state(): string {
    return stateOf(this.#doc)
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
        this.#presence.leave(channel)
        this.#sendPresence()
        left()
      },
    )
    if (this.#mayWrite(access)) this.#askForMissing(channel)
    this.#announce(this.#presence.everyone(), [channel])
  }

  close(): void {
    for (const channel of this.#members) channel.close(1001, 'The room is closing.')
    this.#members.clear()
  }

  #mayWrite({ person }: Access) {
    return this.#accept !== undefined && hasRole(person, 'edit')
  }

  #receive(channel: Channel, access: Access, data: Uint8Array) {
    const decoder = decoding.createDecoder(data)
    const type = decoding.readVarUint(decoder)
    if (type === awarenessMessage) {
      // The sender gets its own back too: a client that hears nothing for 30 seconds reconnects.
      this.#presence.update(channel, access.person, decoding.readVarUint8Array(decoder))
      return this.#sendPresence()
    }
    if (type === receiptMessage) return this.#sendReceipt(channel)
    if (type !== syncMessage) return
    const step = decoding.readVarUint(decoder)
    const payload = decoding.readVarUint8Array(decoder)
    if (step === sync.messageYjsSyncStep1)
      channel.send(message(syncMessage, (encoder) => sync.writeSyncStep2(encoder, this.#doc, payload)))
    else if (this.#mayWrite(access)) this.#apply(channel, payload, step === sync.messageYjsSyncStep2)
  }

  /** With `catchesUp`, the update is the member's answer to `#askForMissing`. */
  #apply(channel: Channel, update: Uint8Array, catchesUp: boolean) {
    const judgement = judgeUpdate(this.#doc, update)
    if (judgement === 'early') return this.#askForMissing(channel)
    if (judgement === 'too-large')
      return channel.close(closeCodes.malformed, 'That edit would make the plan far too large.')
    this.#accept?.(update, channel)
    if (!catchesUp) return
    const receiptWaits = this.#behind.get(channel)
    this.#behind.delete(channel)
    if (receiptWaits) this.#sendReceipt(channel)
  }

  #sendReceipt(channel: Channel) {
    if (this.#behind.has(channel)) this.#behind.set(channel, true)
    else channel.send(Uint8Array.of(receiptMessage))
  }

  #askForMissing(channel: Channel) {
    if (!this.#behind.has(channel)) this.#behind.set(channel, false)
    channel.send(message(syncMessage, (encoder) => sync.writeSyncStep1(encoder, this.#doc)))
  }

  #broadcast() {
    const outgoing = this.#outgoing.splice(0)
    const merged = Y.mergeUpdates(outgoing.map(({ update }) => update))
    const data = message(syncMessage, (encoder) => sync.writeUpdate(encoder, merged))
    for (const channel of this.#members)
      if (outgoing.some(({ origin }) => origin !== channel)) channel.send(data)
  }

  #announce(update: Uint8Array | undefined, channels: Iterable<Channel>) {
    if (!update) return
    const data = message(awarenessMessage, (encoder) => encoding.writeVarUint8Array(encoder, update))
    for (const channel of channels) channel.send(data)
  }
}
