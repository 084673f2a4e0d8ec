import type { KeyedReport } from '#shared/checks/keys'
import type { Obstacle } from '#shared/protocol/review'
import { clashesAmong } from '#shared/review/requests/clashes'
import { describeRequest, quoted } from '#shared/review/describe'
import { nameOf } from '#shared/review/feedback/feedback'
import type { Thread } from '#shared/review/model'
import type { Reading } from '#shared/review/requests/requests'
import { locateTarget } from '#shared/review/anchors/targets'
import type { OpenPlan } from '../plans/open-plan'
import { citer } from './cite'

/** The findings in a text. */
export interface CheckedText extends KeyedReport {
  text: string
}

export const textChanged: Obstacle = {
  kind: 'changed',
  message: 'The plan changed while you were reading it. Look at the change, then decide again.',
}

export function fileObstacles({ file: { status } }: OpenPlan): Obstacle[] {
  const obstacles: Obstacle[] = []
  if (status.setAside.length)
    obstacles.push({
      kind: 'conflict',
      message: 'Another program removed an edit that was made here. Put it back, or let it go.',
    })
  if (status.state !== 'saved')
    obstacles.push({ kind: 'unsaved', message: status.message ?? 'The plan could not be saved.' })
  return obstacles
}

function requestInWords(thread: Thread): string {
  const { target, author } = thread
  const subject =
    target.kind === 'plan'
      ? ''
      : ` on ${quoted(target.kind === 'step' ? target.step.title : target.anchor.quote)}`
  return `${nameOf(author)}’s request${subject} (${describeRequest(thread)})`
}

export const requestObstacle = (
  thread: Thread,
  why: string,
  kind: 'request' | 'judge' = 'request',
): Obstacle => ({
  kind,
  thread: thread.id,
  message: `${requestInWords(thread)} ${why}`,
})

export const clashObstacles = ({ doc, plan }: Reading, threads: Thread[]): Obstacle[] =>
  clashesAmong(plan, threads, ({ target }) => locateTarget(doc, plan, target)).map(([first, second]) => ({
    kind: 'clash',
    thread: first.id,
    rival: second.id,
    message: `${requestInWords(first)} clashes with ${requestInWords(second)}. Dismiss one of them.`,
  }))

/** `reason` overrides the blockers with these keys or, with no keys, all of them. */
export function blockersIn(
  plan: OpenPlan,
  { text, diagnostics }: CheckedText,
  reason?: string,
  keys?: string[],
) {
  const cite = citer(text)
  const { waivers } = plan.maps
  const blockers = diagnostics.filter(({ severity, key }) => severity === 'blocker' && !waivers.has(key))
  const covered = keys && new Set(keys)
  const isOverridden = ({ key }: { key: string }) => !!reason && (covered?.has(key) ?? true)
  const overridden = blockers.filter(isOverridden)
  return {
    waivers: diagnostics.flatMap(({ key }) => waivers.get(key) ?? []),
    override: reason && overridden.length ? { reason, blockers: overridden.map(cite) } : undefined,
    obstacles: blockers.map((blocker): Obstacle => ({
      kind: 'blocker',
      message: `Line ${cite(blocker).line}: ${blocker.message}`,
      finding: blocker.key,
      overridden: isOverridden(blocker),
    })),
  }
}
