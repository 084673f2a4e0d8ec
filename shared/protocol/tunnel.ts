import sodium, { type StateAddress } from 'libsodium-wrappers'
import * as v from 'valibot'
import { partBytes } from './relay-limits'

/*
 * One guest socket, encrypted end to end with libsodium's key exchange and secret streams.
 *
 *   guest -> host   a fresh public key, and the header of the guest's stream
 *   host -> guest   the header of the host's stream
 *   guest -> host   `hello`, which repeats that header, so a recorded session cannot be played again
 *
 * A stream fails on any frame that was changed, dropped or repeated. The guest then connects again.
 */

/** Nothing else here works until this has resolved. */
export const tunnelReady = sodium.ready

/** `part` is a piece of a longer message, which ends with a frame of the message's own kind. */
const kinds = ['part', 'hello', 'text', 'binary', 'ping', 'close'] as const
type TunnelKind = Exclude<(typeof kinds)[number], 'part'>

export const hello = v.object({
  challenge: v.string(),
  version: v.number(),
  secret: v.string(),
  /** A secret that the guest's browser keeps. It makes them the same person when they come back. */
  identity: v.pipe(v.string(), v.minLength(16)),
  name: v.string(),
  /** `control`, or a room's name. */
  path: v.string(),
})

export type Hello = v.InferOutput<typeof hello>

export interface TunnelMessage {
  kind: TunnelKind
  data: Uint8Array
}

export class Tunnel {
  /** This end's stream header, for the other end's `begin`. */
  readonly header: Uint8Array
  readonly #sending: StateAddress
  readonly #receiveKey: Uint8Array
  #receiving?: StateAddress
  #parts: Uint8Array[] = []
  #size = 0

  constructor(keys: { sharedRx: Uint8Array; sharedTx: Uint8Array }) {
    const { state, header } = sodium.crypto_secretstream_xchacha20poly1305_init_push(keys.sharedTx)
    this.header = header
    this.#sending = state
    this.#receiveKey = keys.sharedRx
  }

  get begun(): boolean {
    return this.#receiving !== undefined
  }

  begin(header: Uint8Array): void {
    this.#receiving = sodium.crypto_secretstream_xchacha20poly1305_init_pull(header, this.#receiveKey)
  }

  /** The frames that carry one message. */
  seal(kind: TunnelKind, message: string | Uint8Array = ''): Uint8Array<ArrayBuffer>[] {
    const data = typeof message === 'string' ? sodium.from_string(message) : message
    const frames = []
    for (let at = 0; at === 0 || at < data.length; at += partBytes) {
      const label = kinds.indexOf(at + partBytes < data.length ? 'part' : kind)
      const plain = concat([Uint8Array.of(label), data.subarray(at, at + partBytes)])
      frames.push(sodium.crypto_secretstream_xchacha20poly1305_push(this.#sending, plain, null, 0))
    }
    return frames as Uint8Array<ArrayBuffer>[]
  }

  /** Returns a message once it is whole. Throws on a frame that is not the next of the stream, and past `maxBytes`. */
  open(frame: Uint8Array, maxBytes: number): TunnelMessage | undefined {
    const opened =
      this.#receiving && sodium.crypto_secretstream_xchacha20poly1305_pull(this.#receiving, frame, null)
    const kind = opened && kinds[opened.message[0] ?? -1]
    if (!opened || !kind) throw new Error('A frame did not decrypt.')
    this.#parts.push(opened.message.subarray(1))
    // A part counts in full, or empty ones could pile up without end.
    this.#size += kind === 'part' ? partBytes : opened.message.length - 1
    if (this.#size > maxBytes) throw new RangeError('A message was too large.')
    if (kind === 'part') return undefined
    this.#size = 0
    return { kind, data: concat(this.#parts.splice(0)) }
  }
}

function concat(parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0))
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0)
  return whole
}

/** In base64url. */
export interface HostKeys {
  publicKey: string
  privateKey: string
}

export const createHostKeys = (): HostKeys => sodium.crypto_kx_keypair('base64')

/** The guest's end, and its first frame. */
export function callHost(hostKey: string) {
  const { publicKey, privateKey } = sodium.crypto_kx_keypair()
  const tunnel = new Tunnel(
    sodium.crypto_kx_client_session_keys(publicKey, privateKey, sodium.from_base64(hostKey)),
  )
  return { tunnel, opening: concat([publicKey, tunnel.header]) }
}

/** The host's end, from the guest's first frame. Throws if that is not one. */
export function answerGuest(keys: HostKeys, opening: Uint8Array): Tunnel {
  const split = sodium.crypto_kx_PUBLICKEYBYTES
  const [publicKey, privateKey] = [sodium.from_base64(keys.publicKey), sodium.from_base64(keys.privateKey)]
  const tunnel = new Tunnel(
    sodium.crypto_kx_server_session_keys(publicKey, privateKey, opening.subarray(0, split)),
  )
  tunnel.begin(opening.subarray(split))
  return tunnel
}

export const challengeOf = (hostHeader: Uint8Array) => sodium.to_base64(hostHeader)
