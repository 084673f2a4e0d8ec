import { BadgeCheck } from 'lucide-react'
import type { Person } from '#shared/review/model'

/** Follows the name of a verified signer. A guest can type any name, but cannot get this. */
export const Signed = ({ person }: { person: Pick<Person, 'published'> }) =>
  person.published === 'signed' && (
    <BadgeCheck
      size={14}
      color="var(--good)"
      style={{ flex: 'none' }}
      role="img"
      aria-hidden={false}
      aria-label="Verified"
    >
      <title>Signed with a key that allowed_signers lists under this name</title>
    </BadgeCheck>
  )
