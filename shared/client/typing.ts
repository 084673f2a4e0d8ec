import { createNanoEvents } from 'nanoevents'
import type { WebsocketProvider } from 'y-websocket'
import * as Y from 'yjs'
import { receiptMessage } from '../protocol/messages'
import { textOf } from '../review/documents'

/**
 * Where unacknowledged typing starts: a Yjs clock for each Yjs client id. A page gets a new id on each load, so there
 * may be several. A deletion moves no clock, but it makes an entry too.
 */
export type TypingStarts = Record<number, number>

/** Makes `TypingStarts` outlive the page. */
export interface TypingMemory {
  get(): TypingStarts | undefined
  set(starts: TypingStarts): void
}

/** Follows which of this client's edits to a text room the host has acknowledged. */
export class Typing {
  readonly #room: WebsocketProvider
  readonly #memory?: TypingMemory
  readonly #events = createNanoEvents<{ change: () => void }>()
  #starts: TypingStarts
  #loaded = false
  /** The one request for a receipt that is on its way. */
  #asked?: { clock: number; editedSince: boolean }

  /** `loaded` resolves once the document holds the typing that `memory` speaks of. */
  constructor(room: WebsocketProvider, memory: TypingMemory | undefined, loaded: Promise<unknown>) {
    this.#room = room
    this.#memory = memory
    this.#starts = memory?.get() ?? {}
    // The room's own listener came first, so each edit is sent before the request that follows it.
    room.doc.on('update', (_update, _origin, doc, { local, beforeState }) => {
      if (!local) return
      if (this.#asked) this.#asked.editedSince = true
      if (!(doc.clientID in this.#starts))
        this.#set({ ...this.#starts, [doc.clientID]: beforeState.get(doc.clientID) ?? 0 })
      this.#ask()
    })
    room.on('status', () => {
      this.#asked = undefined
      this.#ask()
    })
    room.messageHandlers[receiptMessage] = () => {
      const asked = this.#asked
      this.#asked = undefined
      if (asked) this.#set(asked.editedSince ? { [room.doc.clientID]: asked.clock } : {})
      this.#ask()
    }
    void loaded.then(() => {
      this.#loaded = true
      this.#ask()
    })
  }

  /** Whether the host has said that it has every edit that was made here. */
  get acknowledged(): boolean {
    return Object.keys(this.#starts).length === 0
  }

  onChange(listener: () => void): () => void {
    return this.#events.on('change', listener)
  }

  #ask() {
    const { doc, ws, wsconnected } = this.#room
    if (this.acknowledged || this.#asked || !this.#loaded || !wsconnected) return
    this.#asked = { clock: Y.getState(doc.store, doc.clientID), editedSince: false }
    ws?.send(Uint8Array.of(receiptMessage))
  }

  #set(starts: TypingStarts) {
    // Another tab on the same invite has entries of its own there.
    const others = Object.entries(this.#memory?.get() ?? {}).filter(([client]) => !(client in this.#starts))
    this.#starts = starts
    this.#memory?.set({ ...Object.fromEntries(others), ...starts })
    this.#events.emit('change')
  }
}

/** The lines that hold text typed since `starts`, with neighbouring lines joined into one passage. */
export function typedPassages(doc: Y.Doc, starts: TypingStarts): string[] {
  const now = Y.snapshot(doc)
  const clocks = new Map(now.sv)
  for (const [client, clock] of Object.entries(starts))
    clocks.set(Number(client), Math.min(clock, clocks.get(Number(client)) ?? 0))
  // With two snapshots, Yjs gives attributes to the runs that only the first has.
  const runs = textOf(doc).toDelta(now, Y.createSnapshot(now.ds, clocks)) as {
    insert: string
    attributes?: object
  }[]
  const typedLines = new Set<number>()
  let line = 0
  for (const { insert, attributes } of runs) {
    const parts = insert.split('\n')
    if (attributes) parts.forEach((part, index) => part && typedLines.add(line + index))
    line += parts.length - 1
  }
  const passages: string[][] = []
  for (const [index, text] of textOf(doc).toJSON().split('\n').entries()) {
    if (!typedLines.has(index)) continue
    if (!typedLines.has(index - 1)) passages.push([])
    passages.at(-1)?.push(text)
  }
  return passages.map((lines) => lines.join('\n'))
}
