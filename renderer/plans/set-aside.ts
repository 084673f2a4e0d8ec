import type { SetAsideChoice } from '#shared/protocol/plans'
import type { SetAsidePassage } from '#shared/review/model'
import { ask } from '../app/ask'
import { may, useApp } from '../app/store'
import { shown } from './store'

/** Notices are settled from the newest back, as edits are undone. */
const shownPassages = () => shown().status.setAside.at(-1)?.passages ?? []

export const settle = (choice: SetAsideChoice, passages: SetAsidePassage[]) =>
  ask('passages.settle', { plan: shown().id, passages: passages.map(({ id }) => id), choice })

const when = () => !!useApp.getState().open && may('edit') && shownPassages().length > 0

export const setAsideActions = [
  {
    id: 'aside.back',
    title: 'Put back what a write removed',
    key: 'Alt+K',
    when,
    run: () => settle('put-back', shownPassages()),
  },
  {
    id: 'aside.go',
    title: 'Let go of what a write removed',
    key: 'Alt+L',
    when,
    run: () => settle('let-go', shownPassages()),
  },
]
