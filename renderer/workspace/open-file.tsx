import { onDemand } from '../ui/on-demand'
import { showPlan } from './navigation'
import { reveal, shown } from './plan/shown'
import { showDialog, useApp } from './store'

const FileDialog = onDemand(() => import('./FileDialog').then((module) => module.FileDialog))

/** Shows a plan at a line. Any other file, such as a SUMMARY, is shown over it, to read. */
export async function openFile(path: string, line?: number): Promise<void> {
  const listed = useApp.getState().project?.plans.find((entry) => entry.path === path)
  if (!listed) return showDialog(<FileDialog path={path} line={line} />)
  await showPlan(listed.id)
  requestAnimationFrame(() => {
    if (useApp.getState().open?.getState().entry.path !== path) return
    const from = shown()
      .plan.text.split('\n', (line ?? 1) - 1)
      .reduce((offset, text) => offset + text.length + 1, 0)
    reveal({ from, to: from }, true)
  })
}
