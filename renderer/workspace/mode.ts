import { create } from 'zustand'
import type { Mode } from '../editor/contract'
import { tell } from '../ui/toasts'
import { shown, usePlan } from './plan/shown'
import { may, useMay } from './store'

interface Choice {
  mode: Mode
  /** Where leaving Source leads. */
  drawn: Exclude<Mode, 'source'>
}

const first: Choice = { mode: 'review', drawn: 'review' }

/** By the plan's id, and only until the window closes, so that no plan opens ready to be changed by a stray key. */
const useChoices = create<Record<string, Choice>>(() => ({}))

const choiceFor = (plan: string, choices = useChoices.getState()) => choices[plan] ?? first

const allowed = (mode: Mode, edits: boolean) => (mode === 'edit' && !edits ? 'review' : mode)

export const currentMode = () => allowed(choiceFor(shown().id).mode, may('edit'))

export function useMode(): Mode {
  const plan = usePlan(({ id }) => id)
  return allowed(
    useChoices((choices) => choiceFor(plan, choices).mode),
    useMay('edit'),
  )
}

export function setMode(mode: Mode, plan = shown().id): void {
  useChoices.setState({ [plan]: { mode, drawn: mode === 'source' ? choiceFor(plan).drawn : mode } })
}

export const carryMode = (from: string, to: string) => useChoices.setState({ [to]: choiceFor(from) })

export const toggleSource = () => setMode(currentMode() === 'source' ? choiceFor(shown().id).drawn : 'source')

/** Whether typing and the step list change the text. Otherwise they make comments and requests. */
export const isEditing = () => may('edit') && currentMode() !== 'review'

export function useEditing(): boolean {
  const edits = useMay('edit')
  return useMode() !== 'review' && edits
}

/** For a button that changes the text on the host, which nobody expects in Review mode. */
export async function tellIfChanged(change: Promise<boolean>, done: string): Promise<boolean> {
  const reviewing = !isEditing()
  const changed = await change
  if (changed && reviewing) tell(`${done} That changed the plan.`)
  return changed
}
