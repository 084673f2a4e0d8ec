import type { EditorState } from '@codemirror/state'
import type { Severity } from '#shared/checks/model'
import type { Range } from '#shared/plan/text'
import type { Finding } from '#shared/review/model'
import { anchored, type Placed } from '../anchored'

export const findingPlaces = anchored('findings', ({ anchor }) => anchor)

const rank: Record<Severity, number> = { blocker: 0, warning: 1, info: 2 }
export const worstFirst = (a: Placed<Finding>, b: Placed<Finding>) =>
  rank[a.item.severity] - rank[b.item.severity]

/** Findings where they are drawn: on their first line, so that one about a whole step does not bury it. */
export const findingsIn = (state: EditorState, range: Range): Placed<Finding>[] =>
  findingPlaces
    .within(state, range)
    .map((place) => ({ ...place, to: Math.min(place.to, state.doc.lineAt(place.from).to) }))
    .filter(({ to }) => to >= range.from)
