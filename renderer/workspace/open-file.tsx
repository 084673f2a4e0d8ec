import { onDemand } from '../ui/on-demand'
import { showPlan } from './navigation'
import { reveal, shown } from './plan/shown'
import { features } from './registry/registry'
import { showDialog, useApp } from './store'

const FileDialog = onDemand(() => import('./FileDialog').then((module) => module.FileDialog))

export const isAbsolute = (path: string) => /^([a-z]:)?[\\/]/i.test(path)
const withSlashes = (path: string) => path.replaceAll('\\', '/')

/**
 * Shows a file at a line. The path is absolute, or from the project's root. A plan opens as a plan. Any other file is
 * shown to read: by a feature if one can, and otherwise in a dialog.
 */
export async function openFile(path: string, line?: number): Promise<void> {
  const { root, plans = [] } = useApp.getState().project ?? {}
  const full = isAbsolute(path) ? path : `${root}/${path}`
  const listed = plans.find((entry) => entry.path === path || withSlashes(entry.path) === withSlashes(full))
  if (!listed) {
    if (!features.some((feature) => feature.showFile?.(path, line)))
      showDialog(<FileDialog path={full} line={line} />)
    return
  }
  await showPlan(listed.id)
  requestAnimationFrame(() => {
    if (useApp.getState().open?.getState().id !== listed.id) return
    const from = shown()
      .plan.text.split('\n', (line ?? 1) - 1)
      .reduce((offset, text) => offset + text.length + 1, 0)
    reveal({ from, to: from }, true)
  })
}
