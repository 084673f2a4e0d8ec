import type { Plan } from '#shared/plan/model'
import { parseOptions, parsePlan } from '#shared/plan/parse'
import type { Reading } from '#shared/review/requests/requests'
import type { OpenPlan } from '../plans/open-plan'

/** A verdict reads the present text, the last round's and up to two that its requests would leave. */
const keptReadings = 4

const readings = new WeakMap<OpenPlan, { level?: string; plan: Plan }[]>()

/** Reads a text of this plan as its checks do, by default at the step level that the review counts by. */
export function parseAs(open: OpenPlan, text: string, level = open.maps.view.get('level')): Plan {
  const known = readings.get(open) ?? []
  const reading = known.find((each) => each.level === level && each.plan.text === text) ?? {
    level,
    plan: parsePlan(text, parseOptions(open.project.entry(open.id), level)),
  }
  readings.set(open, [reading, ...known.filter((each) => each !== reading)].slice(0, keptReadings))
  return reading.plan
}

export const readingOf = (open: OpenPlan): Reading => ({ doc: open.doc, plan: parseAs(open, open.text) })
