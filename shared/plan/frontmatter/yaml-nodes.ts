import type { YamlNode, YamlScalar } from '../model'

/** A list's scalars, a lone scalar, or none. An empty value is no scalar. */
export function scalarsOf(node?: YamlNode): YamlScalar[] {
  const items = node?.kind === 'list' ? node.items : [node]
  return items.filter((item): item is YamlScalar => item?.kind === 'scalar' && item.value !== '')
}

/** Of two equal keys the last wins, as in GSD. */
export const entryOf = (node: YamlNode | undefined, key: string): YamlNode | undefined =>
  node?.kind === 'map' ? node.entries.findLast((entry) => entry.key.value === key)?.value : undefined
