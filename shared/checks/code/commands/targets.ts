import { addTo, cached } from '../../cache'
import type { CommandReference, Target } from '../../reference'
import type { Source } from '../../source'
import type { Ground } from '../outcome'
import { definitionOf, manifestsFor } from './manifests'
import { pathsRunBy, taskRunBy } from './needs'
import { joinPath, runsOf, type Run } from './runs'

function targetOf(source: Source, run: Run): Target | undefined {
  const file = pathsRunBy(run)
    .flatMap(({ path }) => run.folders.map((folder) => joinPath(folder, path)))
    .find((path) => source.kindOf(path) === 'file')
  const task = taskRunBy(run)
  if (file || !task) return file ? { path: file } : undefined
  const name = task.word.value
  const defining = manifestsFor(source, run, task)?.filter(({ tasks }) => tasks?.includes(name)) ?? []
  const [manifest] = defining.length > 1 ? defining.filter(({ path }) => !path.includes('/')) : defining
  if (!manifest) return undefined
  const lines = source.read(manifest.path).text?.split('\n') ?? []
  const start = lines.findIndex((line) => line.includes('"scripts"'))
  const definition = definitionOf(name)
  const line = lines.findIndex((each, at) => at >= start && definition.test(each)) + 1
  return { path: manifest.path, lines: line ? { first: line, last: line } : undefined }
}

const runsByCommand = cached((ground: Ground) => {
  const index = new Map<CommandReference, Run[]>()
  for (const run of runsOf(ground)) addTo(index, run.script.command, run)
  return index
})

/** What a command of one line runs: a file of the project, or the line that defines its script. */
export function commandTarget(ground: Ground, command: CommandReference): Target | undefined {
  const runs = command.value.includes('\n') ? [] : (runsByCommand(ground).get(command) ?? [])
  return runs.map((run) => targetOf(ground.source, run)).find(Boolean)
}
