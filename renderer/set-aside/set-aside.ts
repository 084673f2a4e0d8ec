import type { SetAsideChoice } from '#shared/protocol/plans'
import type { SetAsidePassage } from '#shared/review/model'
import { ask } from '../workspace/host/ask'
import { tellIfChanged } from '../workspace/mode'
import { shown } from '../workspace/plan/shown'

/** Notices are settled from the newest back, as edits are undone. */
export const shownPassages = () => shown().status.setAside.at(-1)?.passages ?? []

export function settle(choice: SetAsideChoice, passages: SetAsidePassage[]) {
  const settled = ask('passages.settle', { plan: shown().id, passages: passages.map(({ id }) => id), choice })
  return choice === 'put-back' ? tellIfChanged(settled, 'Put back.') : settled
}
