import { useState } from 'react'
import { counted } from '#shared/checks/wording'
import { showBoard } from '../board/show-board'
import { searchedWords } from '../plans/plan-rows'
import { Key } from '../ui/Button'
import { capitalised } from '../ui/wording'
import { focusPane, useTab } from '../workspace/layout'
import { showPlan } from '../workspace/navigation'
import { nameOf, StateBadge } from '../workspace/plan/labels'
import { actions, isAvailable } from '../workspace/registry/registry'
import { useApp, useMay } from '../workspace/store'
import { matching } from './matching'
import { Picker, type Pick } from './Picker'
import { useCodePicks } from './use-code-picks'

/** A longer list is no help: another letter narrows it. */
const mostOfAKind = 40

type Named = Pick & { name: string }

const commands = () =>
  actions
    .filter(({ id, scope }) => id !== 'palette' && (!scope || scope === useTab.getState()))
    .filter(isAvailable)
    .map((action): Named => ({
      key: action.id,
      name: action.title,
      group: 'Commands',
      content: (
        <>
          <span className="one-line">{action.title}</span>
          {action.scope && <small>{capitalised(action.scope)}</small>}
          {action.key && <Key name={action.key} />}
        </>
      ),
      run: () => action.run(),
    }))

export function Palette() {
  const [query, setQuery] = useState('')
  const [offered] = useState(commands)
  const owns = useMay('owner')
  const entries = useApp((state) => state.project?.plans) ?? []
  const liveFirst = entries.toSorted((a, b) => Number(b.stage === 'live') - Number(a.stage === 'live'))
  const plans = liveFirst.map((entry): Named => ({
    key: entry.id,
    name: searchedWords(entry),
    group: 'Plans',
    content: (
      <>
        <span className="one-line">{nameOf(entry)}</span>
        <StateBadge entry={entry} />
        <small className="one-line">{entry.group}</small>
      </>
    ),
    run: () => showPlan(entry.id).then(() => requestAnimationFrame(() => focusPane('panel'))),
  }))
  const phases = new Map(
    liveFirst.flatMap(({ phase, group, quick }) => (phase && !quick ? [[phase, group]] : [])),
  )
  const boards = [...(owns ? phases : [])].map(([phase, name]): Named => ({
    key: phase,
    name: `${name} board`,
    group: 'Phase boards',
    content: <span className="one-line">{name}</span>,
    run: () => showBoard(phase),
  }))
  const found = [offered, plans, boards].map((kind) => matching(kind, query, ({ name }) => name))
  const code = useCodePicks(query)
  const picks = [...found.flatMap((kind) => kind.slice(0, mostOfAKind)), ...code.picks]
  const length = found.flat().length + code.picks.length
  function summary() {
    if (length === 0) return code.stale ? 'Searching…' : (code.error ?? 'Nothing matches.')
    return code.complete ? counted(length, 'result') : `The first ${length} results. Type more to narrow it.`
  }
  return (
    <Picker
      title="Run a command"
      placeholder={
        code.offered ? 'Type a command, a plan, a file or any text' : 'Type a command, or a plan’s name'
      }
      query={query}
      onQuery={setQuery}
      picks={picks}
      stale={code.stale && picks.length === code.picks.length}
      summary={summary()}
    />
  )
}
