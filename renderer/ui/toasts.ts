import { create } from 'zustand'
import { messageOf } from '#shared/protocol/refusal'

export interface Message {
  text: string
  tone: 'neutral' | 'blocker'
  ms: number
}

/** The messages that have yet to become toasts. They wait here until the code that draws toasts has loaded. */
export const useWaitingMessages = create<Message[]>(() => [])

const add = (message: Message) => useWaitingMessages.setState((waiting) => [...waiting, message], true)

/** Says that something was done, until the next toast comes. */
export const tell = (text: string) => add({ text, tone: 'neutral', ms: 4000 })

/** Says why something was not done. */
export const complain = (error: unknown) => add({ text: messageOf(error), tone: 'blocker', ms: 12_000 })
