import type { Person } from '#shared/review/model'

export const Avatar = ({ person }: { person: Pick<Person, 'name' | 'color'> }) => (
  <span className="avatar" style={{ backgroundColor: person.color }} aria-hidden>
    {Array.from(person.name.trim())[0]?.toUpperCase()}
  </span>
)
