import { create } from 'zustand'
import { counted } from '#shared/checks/wording'

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1)

// Making a formatter is slow, so it is done once, and not at start-up.
let clockFormat: Intl.DateTimeFormat | undefined

export const dateAndTime = (at: number) =>
  (clockFormat ??= new Intl.DateTimeFormat('en-GB', {
    day: 'numeric',
    month: 'short',
    hour: '2-digit',
    minute: '2-digit',
    second: '2-digit',
  })).format(at)

const useClock = create<number>((set) => {
  setInterval(() => set(Date.now()), 30_000)
  return Date.now()
})

/** How long ago, kept up to date. */
export function Ago({ at }: { at: number }) {
  const minutes = useClock((now) => Math.floor((now - at) / 60_000))
  const hours = Math.floor(minutes / 60)
  if (minutes < 1) return 'now'
  return hours < 1 ? `${minutes} min` : hours < 24 ? `${hours} h` : counted(Math.floor(hours / 24), 'day')
}
