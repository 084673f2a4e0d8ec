import { useState } from 'react'
import { counted } from '#shared/checks/wording'
import { useAnswer } from '../workspace/host/ask'
import { openFile } from '../workspace/open-file'
import { nameOf } from '../workspace/plan/labels'
import { useApp } from '../workspace/store'
import { Marked } from './Marked'
import { Picker, type Pick } from './Picker'
import { usePaused } from './use-paused'

/** The host gives no more than this many lines in all, and this many from one plan. */
const most = { lines: 200, inPlan: 20 }

export function Search() {
  const project = useApp((state) => state.project)
  const [query, setQuery] = useState('')
  const words = usePaused(query.trim())
  const { result, error, fresh } = useAnswer(
    'project.search',
    project && words ? { root: project.root, query: words } : undefined,
  )

  const entries = new Map(project?.plans.map((entry) => [entry.id, entry]))
  const hits = (words && result) || []
  const picks = hits.flatMap(({ plan, line, text }): Pick[] => {
    const entry = entries.get(plan)
    if (!entry) return []
    const content = (
      <>
        <span className="line-number">{line}</span>
        <Marked text={text} words={words} />
      </>
    )
    const group = `${nameOf(entry)} · ${entry.group}`
    return [{ key: `${plan}/${line}`, group, content, run: () => openFile(entry.path, line) }]
  })

  const stale = !fresh || words !== query.trim()
  function summary() {
    if (!query.trim()) return `${counted(entries.size, 'plan')} to search`
    if (stale) return 'Searching…'
    if (hits.length === 0) return error ?? 'No plan has those words.'
    const cut =
      hits.length >= most.lines || hits.some(({ plan }, at) => hits[at + most.inPlan - 1]?.plan === plan)
    const found = `${counted(hits.length, 'line')} in ${counted(new Set(hits.map(({ plan }) => plan)).size, 'plan')}`
    return cut ? `The first ${found}. Type more to narrow it.` : found
  }
  return (
    <Picker
      title="Search all plans"
      placeholder="Search the text of every plan"
      wide
      {...{ query, picks, stale }}
      onQuery={setQuery}
      summary={summary()}
    />
  )
}
