import { hash } from 'node:crypto'

/** `reset` says that the host came or went, so every guest of its mailbox must connect again. */
const kinds = ['open', 'data', 'close', 'reset'] as const

export const guestIdBytes = 12

/** What passes between a host and a relay, and between relay nodes. `data` is the guest's ciphertext. */
interface Frame {
  kind: (typeof kinds)[number]
  /** Names one guest socket, in hex. */
  guest: string
  data: Uint8Array
}

export function encodeFrame(kind: Frame['kind'], guest = '', data: Uint8Array = new Uint8Array()): Buffer {
  const frame = Buffer.alloc(1 + guestIdBytes + data.length)
  frame[0] = kinds.indexOf(kind)
  frame.write(guest, 1, guestIdBytes, 'hex')
  frame.set(data, 1 + guestIdBytes)
  return frame
}

export function decodeFrame(frame: Buffer): Frame | undefined {
  const kind = kinds[frame[0] ?? -1]
  return (
    kind && {
      kind,
      guest: frame.toString('hex', 1, 1 + guestIdBytes),
      data: frame.subarray(1 + guestIdBytes),
    }
  )
}

/** Guests know a mailbox, but only its host knows the claim that it is made from. */
export const mailboxOf = (claim: string) => hash('sha256', claim, 'base64url').slice(0, 22)
