import { folded, groupOf } from '#shared/checks/importance'
import type { Finding } from '#shared/review/model'
import { setShown, shown } from '../workspace/plan/shown'
import { planSlice } from '../workspace/plan/slice'
import type { ItemAction } from '../workspace/registry/item-actions'

/** The groups of findings whose repeats the reader has opened. */
export const openGroups = planSlice({ keys: [] as string[] })

type Group = ReturnType<typeof folded<Finding>>[number]

/** A group also opens when one of its repeats is selected, as from the text. */
export const isOpen = ({ first, repeats }: Group, opened: string[], active?: string) =>
  opened.includes(groupOf(first)) || repeats.some(({ key }) => key === active)

const groupWith = (finding: Finding) =>
  folded(shown().findings).find(({ first, repeats }) => groupOf(first) === groupOf(finding) && repeats.length)

export function toggleRepeats(finding: Finding): void {
  const group = groupWith(finding)
  if (!group) return
  const { keys } = openGroups.get()
  const others = keys.filter((key) => key !== groupOf(finding))
  openGroups.set({
    keys: isOpen(group, keys, shown().activeFinding) ? others : [...others, groupOf(finding)],
  })
  setShown({ activeFinding: group.first.key })
}

export const repeatsAction: ItemAction<Finding> = {
  id: 'finding.repeats',
  title: "Open or fold the rule's other findings",
  key: 'O',
  when: (finding) => !!groupWith(finding),
  run: toggleRepeats,
}
