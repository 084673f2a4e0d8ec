import type * as Y from 'yjs'
import type { FileStatus } from '#shared/protocol/plans'
import type { Thread } from '#shared/review/model'
import type { Access } from '../server/client'
import type { Room } from '../server/room'

/** What guests may see of one open plan. `sharing` provides it. */
export interface GuestView {
  /** The room with this guest's copy of the review. */
  roomFor(access: Access): Room | undefined
  statusFor(access: Access, status: FileStatus): FileStatus
  /** The threads as an invite's guests have them, if that invite does not share the whole history. */
  threadsFor(invite?: string): Y.Map<Thread> | undefined
  /** An invite to the plan was made, or has ended. */
  followInvites(): void
  close(): void
}

export type GuestViewOf = (plan: string, docs: { text: Y.Doc; review: Y.Doc }) => GuestView
