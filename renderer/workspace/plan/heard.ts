import type { Rooms } from '#shared/client/rooms'

/** Resolves when the host has acknowledged all typing, or has gone. */
export function heard({ text, typing }: Rooms) {
  return new Promise<boolean>((resolve) => {
    const check = () => typing.acknowledged && resolve(true)
    typing.onChange(check)
    text.once('connection-close', () => resolve(false))
    check()
  })
}
