import { createAbsolutePositionFromRelativePosition, createRelativePositionFromJSON } from 'yjs'
import { create } from 'zustand'
import type { PresenceState } from '#shared/protocol/presence'
import type { Person } from '#shared/review/model'
import type { PlanStore } from '../workspace/plan-state'

interface Present {
  person: Person
  step?: number
}

/** Who else has the shown plan open, and the id of the one whom the editor follows. */
export const usePresence = create<{ others: Present[]; following?: string }>(() => ({ others: [] }))

/** Tells the others which step this person is on, and keeps `usePresence` up to date, until it is stopped. */
export function watchPresence(store: PlanStore): () => void {
  const { awareness, doc } = store.getState().rooms.text
  let followed: number | undefined

  const states = () =>
    [...awareness.getStates()].flatMap(([id, state]) =>
      id === awareness.clientID ? [] : (state as PresenceState),
    )

  function follow() {
    const { following } = usePresence.getState()
    const state = states().find(({ user }) => user.id === following)
    const { plan, editor } = store.getState()
    const cursor =
      state?.cursor &&
      createAbsolutePositionFromRelativePosition(createRelativePositionFromJSON(state.cursor.head), doc)
    const step = plan.steps[(state?.step ?? 0) - 1]?.range
    // Picking a step in the list does not move a person's cursor. If it is unmoved and outside the step, follow the step.
    const inStep =
      cursor && (!step || cursor.index !== followed || (step.from <= cursor.index && cursor.index <= step.to))
    const at = inStep ? cursor.index : step?.from
    followed = cursor?.index
    if (at !== undefined) editor.current?.reveal({ from: at, to: at })
  }

  function update(_changes?: unknown, origin?: unknown) {
    // The editor sets this person's cursor in the middle of an update, when it must not be scrolled.
    if (origin === 'local') return
    const people = new Map(
      states().map(({ user, step }) => [user.id, { person: user, step: step ?? undefined }]),
    )
    const others = [...people.values()]
    if (JSON.stringify(others) !== JSON.stringify(usePresence.getState().others))
      usePresence.setState({ others })
    follow()
  }

  const stops = [
    store.subscribe(
      ({ activeStep }, before) =>
        activeStep !== before.activeStep && awareness.setLocalStateField('step', activeStep),
    ),
    usePresence.subscribe(({ following }, before) => following !== before.following && follow()),
    () => awareness.off('change', update),
    () => usePresence.setState({ others: [], following: undefined }),
  ]
  awareness.on('change', update)
  update()
  return () => stops.forEach((stop) => stop())
}
