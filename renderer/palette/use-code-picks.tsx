import { baseName } from '#shared/checks/paths'
import { visible } from '#shared/review/text/visible'
import { useAnswer } from '../workspace/host/ask'
import { openFile } from '../workspace/open-file'
import { may, useApp } from '../workspace/store'
import { Marked } from './Marked'
import type { Pick } from './Picker'
import { usePaused } from './use-paused'

/** Shorter queries match most of a project. The host takes none that is longer than `longest`. */
const lengths = { name: 2, text: 3, longest: 200 }

/** The project's files and lines that fit a query. `store.ts:41` finds the file, and opens it at that line. */
export function useCodePicks(query: string) {
  const plan = useApp((state) =>
    may('owner', state) || state.project?.code ? state.open?.getState().id : undefined,
  )
  const typed = query.trim()
  const words = usePaused(typed)
  const [, name = '', line] = /^(.*?)(?::(\d*))?$/s.exec(typed) ?? []
  const asking = (text: string, least: number) =>
    plan && text.length >= least && text.length <= lengths.longest ? { plan, query: text } : undefined
  const [forFiles, forLines] = [asking(name, lengths.name), asking(typed, lengths.text)]
  const files = useAnswer('code.files', forFiles)
  const lines = useAnswer('code.search', forLines && asking(words, lengths.text))

  // An earlier query's answer stays until the next has come, so that the list does not flicker.
  const [foundFiles, foundLines] = [forFiles && files.result, forLines && lines.result]
  const filesDue = !!forFiles && !files.fresh
  const linesDue = !!forLines && !(lines.fresh && words === typed)
  const filePicks = (foundFiles?.items ?? []).map((path): Pick => ({
    key: `file/${path}`,
    group: 'Files',
    content: (
      <>
        <span className="one-line">{visible(baseName(path))}</span>
        <small className="one-line folder">{visible(path.slice(0, -baseName(path).length))}</small>
      </>
    ),
    run: () => openFile(path, Number(line) || undefined),
  }))
  const linePicks = (foundLines?.items ?? []).map(({ path, line: number, text }): Pick => ({
    key: `line/${number}/${path}`,
    group: `Text in ${visible(path)}`,
    content: (
      <>
        <span className="line-number">{number}</span>
        <Marked text={visible(text)} words={words} />
      </>
    ),
    run: () => openFile(path, number),
  }))
  return {
    offered: !!plan,
    picks: [...filePicks, ...linePicks],
    /** What comes first may still change. */
    stale: filesDue || (linesDue && filePicks.length === 0),
    complete: foundFiles?.complete !== false && foundLines?.complete !== false,
    error: (forFiles && files.error) ?? (forLines && lines.error),
  }
}
