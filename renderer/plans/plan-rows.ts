import { counted } from '#shared/checks/wording'
import type { Wait } from '#shared/protocol/agents'
import type { PlanEntry } from '#shared/protocol/plans'
import type { ListRow } from '../ui/CardList'
import { nameOf, originOf, stateOf, unreadOf, waitStates } from '../workspace/plan/labels'

export type PlanRow = ListRow &
  (
    | { kind: 'heading'; title: string }
    | { kind: 'wait'; title: string; wait: Wait; entry?: PlanEntry }
    | { kind: 'plan'; entry: PlanEntry }
    | { kind: 'board'; phase: string }
    | { kind: 'fold'; name: string; open: boolean }
  )

export const isFinished = ({ stage }: PlanEntry) => stage === 'executed' || stage === 'archived'

/** What a plan is found by: its names on the screen, and the name of its file. */
export const searchedWords = (entry: PlanEntry) =>
  `${nameOf(entry)} ${entry.label} ${entry.group} ${entry.path.split(/[\\/]/).at(-1)}`

const spoken = (entry: PlanEntry) =>
  [
    nameOf(entry),
    stateOf(entry)?.[1],
    unreadOf(entry) && counted(unreadOf(entry), 'new review'),
    entry.blockers && counted(entry.blockers, 'blocker'),
  ]
    .filter(Boolean)
    .join(', ')

function grouped(plans: PlanEntry[], section: string, boards: boolean): PlanRow[] {
  const groups = new Map<string, PlanRow[]>()
  for (const entry of plans) {
    const rows = groups.get(entry.group) ?? [
      { kind: 'heading', key: `${section}/${entry.group}`, title: entry.group },
    ]
    groups.set(entry.group, rows)
    if (boards && rows.length === 1 && entry.phase && !entry.quick)
      rows.push({
        kind: 'board',
        key: `${section}/board/${entry.phase}`,
        name: `Phase board, ${entry.group}`,
        phase: entry.phase,
      })
    rows.push({ kind: 'plan', key: entry.id, name: spoken(entry), entry })
  }
  return [...groups.values()].flat()
}

/** Those waiting, then the live plans by group, then the finished ones behind a fold that a filter opens. */
export function planRows(
  plans: PlanEntry[],
  queue: Wait[],
  filter: string,
  unfolded: boolean,
  owns: boolean,
): PlanRow[] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean)
  const matches = (text: string) => words.every((word) => text.toLowerCase().includes(word))
  const found = plans.filter((entry) => matches(searchedWords(entry)))
  const finished = found.filter(isFinished)
  const open = unfolded || words.length > 0
  const boards = owns && words.length === 0
  const waits = queue.flatMap((wait): PlanRow[] => {
    if (wait.state === 'delivered' || wait.state === 'released') return []
    const entry = plans.find(({ id }) => id === wait.plan)
    const title = entry ? nameOf(entry) : wait.title
    const name = `${title}, ${waitStates(wait)[wait.state][1]}, ${originOf(wait)}`
    return matches(`${title} ${wait.agentName} ${originOf(wait)} ${entry ? searchedWords(entry) : ''}`)
      ? [{ kind: 'wait', key: `wait/${wait.id}`, name, title, wait, entry }]
      : []
  })
  const heading: PlanRow = { kind: 'heading', key: 'queue', title: 'Waiting for you' }
  const fold: PlanRow = {
    kind: 'fold',
    key: 'fold',
    name: `Executed and archived · ${finished.length}`,
    open,
  }
  return [
    ...(waits.length > 0 ? [heading, ...waits] : []),
    ...grouped(
      found.filter((entry) => !isFinished(entry)),
      'live',
      boards,
    ),
    ...(finished.length > 0 && words.length === 0 ? [fold] : []),
    ...(open ? grouped(finished, 'finished', boards) : []),
  ]
}
