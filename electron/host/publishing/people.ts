import type { Person } from '#shared/review/model'
import { sha256 } from '../../system/sha256'
import { colors } from '../sharing/guests'

/** A local id as a statement has it. A guest can choose any text for a thread's id. */
export const shortId = (id: string) => sha256(id).slice(0, 12)

/** A verified signer, or the guest or agent whose words they report. */
export function publishedPerson(signer: string, reported?: string): Person {
  const name = reported === undefined ? signer : `${reported} (reported by ${signer})`
  return {
    id: `published/${shortId(name)}`,
    name,
    color: colors[Number.parseInt(shortId(name), 16) % colors.length] ?? '',
    role: 'comment',
    published: reported === undefined ? 'signed' : 'reported',
  }
}
