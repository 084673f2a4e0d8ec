import type { EventName, Events } from '#shared/protocol/messages'
import type { Person } from '#shared/review/model'
import type { Beginning } from '../store/record-shapes'

/** Who is behind a socket, as its token or invite proved. */
export interface Access {
  readonly person: Person
  /** The ids of the plans shared with a guest. The owner has no such list. */
  plans?(): string[]
  /** When a guest's invite ends. */
  readonly expires?: number
  /** By plan, for a guest whose invite does not share the whole history. */
  readonly beginnings?: Record<string, Beginning>
  /** The files whose code a guest may see, from the project's root. Absent if their invite shares no code. */
  readonly files?: readonly string[]
}

export const mayReach = (access: Access, plan: string) => access.plans?.().includes(plan) ?? true

/** Whether this person may see a file's code. `path` is from the project's root. */
export const mayRead = ({ person, files }: Access, path: string) =>
  person.role === 'owner' || !!files?.includes(path)

/** One control socket. */
export interface Client {
  readonly access: Access
  emit<Name extends EventName>(event: Name, data: Events[Name]): void
  /** Runs `start` unless the client already follows `key`. What it returns runs on `unfollow`, or when the socket closes. */
  follow(key: string, start: () => () => void): void
  unfollow(key: string): void
}
