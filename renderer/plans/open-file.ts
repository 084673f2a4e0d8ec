import { openPath, showPlan } from '../app/navigation'
import { native } from '../app/route'
import { useApp } from '../app/store'
import { complain } from '../ui/toasts'
import { reveal, shown } from './store'

/** Shows a plan at a line. Any other file, such as a SUMMARY, goes to the user's own editor where there is one. */
export async function openFile(path: string, line = 1): Promise<void> {
  const listed = useApp.getState().project?.plans.find((entry) => entry.path === path)
  if (!listed && native) return native.openInEditor(path, line).catch(complain)
  await (listed ? showPlan(listed.id) : openPath(path))
  requestAnimationFrame(() => {
    if (useApp.getState().open?.getState().entry.path !== path) return
    const from = shown()
      .plan.text.split('\n', line - 1)
      .reduce((offset, text) => offset + text.length + 1, 0)
    reveal({ from, to: from }, true)
  })
}
