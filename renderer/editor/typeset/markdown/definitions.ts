import type { EditorState } from '@codemirror/state'
import type { Plan } from '#shared/plan/model'
import { parsed } from '../../outline'

const known = new WeakMap<Plan, Map<string, string>>()

function definitionsIn(text: string) {
  const targets = new Map<string, string>()
  // Going from one `]:` to the next is far quicker than trying a pattern at every line.
  for (let at = text.indexOf(']:'); at !== -1; at = text.indexOf(']:', at + 2)) {
    const label = /(?:^|\n) {0,3}\[([^[\]\n]+)$/
      .exec(text.slice(Math.max(0, at - 100), at))?.[1]
      ?.toLowerCase()
    if (!label || targets.has(label)) continue
    const address = /^ *<?([^\s<>]*[./#:][^\s<>]*)>?(?: +["'(].*)?(?:\n|$)/.exec(
      text.slice(at + 2, at + 2000),
    )?.[1]
    const target = label.startsWith('^') ? `#${label}` : address
    if (target) targets.set(label, target)
  }
  return targets
}

/** Where `[label]: target` leads. The target of a footnote `[^1]` is `#^1`. */
export function definitionOf(state: EditorState, label: string) {
  const plan = state.field(parsed)?.plan
  if (!plan) return undefined
  if (!known.has(plan)) known.set(plan, definitionsIn(plan.text))
  return known.get(plan)?.get(label.toLowerCase())
}
