import { idKey } from './gsd/ids'
import type { Definition } from './model'

/** What an id in the frontmatter names. `depends_on` may give a plan's number alone, or its whole name. */
export function definitionOf(id: string, definitions: Definition[]): Definition | undefined {
  const keyOf = (name: string) => idKey(name.toLowerCase())
  const key = keyOf(id)
  return (
    definitions.find((each) => keyOf(each.id) === key) ??
    definitions.find(
      (each) =>
        each.kind === 'plan' && (keyOf(each.id).endsWith(`-${key}`) || key.startsWith(`${keyOf(each.id)}-`)),
    )
  )
}
