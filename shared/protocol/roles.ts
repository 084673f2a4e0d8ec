import type { Person, Role } from '../review/model'

const ranks: Record<Role, number> = { view: 0, comment: 1, edit: 2, owner: 3 }

/** Each role can do all that the one below it can. */
export const hasRole = ({ role }: Pick<Person, 'role'>, least: Role) => ranks[role] >= ranks[least]
