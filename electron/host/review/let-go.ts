import type { Plan } from '#shared/plan/model'
import type { Thread } from '#shared/review/model'
import { hasKillCondition } from '#shared/review/round-two/kill-proof'
import { stepsTitled } from '#shared/review/round-two/titles'
import type { OpenPlan } from '../plans/open-plan'
import { parseAs } from './reading'

const withoutSpace = (text: string) => text.replace(/\s+/g, '')

/** Enough of the characters beside a quote to tell its place from others. */
const edgeLength = 12

/** Counts each sign that a plan has what a request asked for. A count means something only beside another plan's. */
function signsOf(plan: Plan, { request, target }: Thread): number[] {
  if (request?.kind === 'kill') return [Number(hasKillCondition(plan, request.text))]
  if (request?.kind === 'edit' || request?.kind === 'add') return [stepsTitled(plan, request.text).length]
  if (target.kind === 'text') {
    const left = withoutSpace(target.anchor.before).slice(-edgeLength)
    const right = withoutSpace(target.anchor.after).slice(0, edgeLength)
    const words = request?.kind === 'replace' ? withoutSpace(request.text) : ''
    const text = withoutSpace(plan.text)
    return (words ? [left + words, words + right] : [left + right]).map((sign) => text.split(sign).length)
  }
  const steps = target.kind === 'step' ? stepsTitled(plan, target.step.title) : []
  if (request?.kind !== 'move') return [-steps.length]
  const leaders = request.after ? stepsTitled(plan, request.after.title).map(({ step }) => step.number) : [0]
  return [steps.filter(({ step }) => leaders.includes(step.number - 1)).length]
}

/** Lets go of passages that are set aside. A request whose edit goes with them is no longer called applied. */
export function letGo(open: OpenPlan, ids: string[]): void {
  open.file.sync()
  const all = open.file.status.setAside.flatMap(({ passages }) => passages.map(({ id }) => id))
  const others = all.filter((id) => !ids.includes(id))
  // One edit may lie in several passages, and is lost with the first that goes.
  const whole = parseAs(open, open.file.textWith(all))
  const left = parseAs(open, open.file.textWith(others))
  const lost = open.review.threads.filter((thread) => {
    if (thread.state !== 'applied') return false
    const remaining = signsOf(left, thread)
    return signsOf(whole, thread).some((count, index) => count > (remaining[index] ?? 0))
  })
  open.file.settle(ids, 'let-go')
  if (lost.length > 0)
    open.changeReview(({ threads }) => {
      for (const thread of lost) threads.set(thread.id, { ...thread, state: 'let-go' })
    })
}
