import type { Plan } from '../../plan/model'
import { cached } from '../cache'
import type { PhaseFacts } from '../facts'
import { citationKey, requirementsIn } from '../gsd/citations'
import { claimedRequirements } from '../gsd/claims'
import { isReadable, isSuperseded, keyRange } from '../gsd/frontmatter'
import { phaseKeys } from '../gsd/ids'
import { membersOf, readMembers } from '../gsd/members'
import { requirementsOf } from '../neighbours/requirements'
import { roadmapEntry } from '../neighbours/roadmap'
import { contentWords, lowerCaseOf } from '../prose'
import { definePhaseRule, defineRule, examined } from '../rule'
import { plainExcerpt, listOf, quote } from '../wording'

/** Whether every plan's `requirements` could be read, without which no id can be called unclaimed. */
export const claimsAreKnown = cached(
  (phase: PhaseFacts) =>
    membersOf(phase).every(({ plan }) => plan && !plan.frontmatter?.unreadable.has('requirements')) &&
    readMembers(phase).some(({ plan }) => plan.frontmatter),
)

const claimedInPhase = cached(
  (phase: PhaseFacts) =>
    new Set(readMembers(phase).flatMap(({ plan }) => [...claimedRequirements(plan).keys()])),
)

const bodyOf = (plan: Plan) => plan.text.slice(plan.frontmatter?.range.to)

const uncovered = definePhaseRule({
  id: 'requirement-uncovered',
  dimension: '1',
  severity: 'blocker',
  summary: "Each requirement that the roadmap gives the phase is in some plan's `requirements`.",
  *check(phase) {
    const ids = roadmapEntry(phase)?.ids ?? []
    if (!ids.length || !claimsAreKnown(phase)) return
    const claimed = claimedInPhase(phase)
    const left = ids.filter((id) => !claimed.has(citationKey(id)))
    if (!left.length) return
    const mentions = readMembers(phase).map(({ path, plan }) => ({
      path,
      ids: new Set(requirementsIn(plan.text).map(({ id }) => id)),
    }))
    for (const id of left)
      yield {
        key: 'requirements',
        fits: mentions.filter((plan) => plan.ids.has(id)).map(({ path }) => path),
        subject: id,
        message: `The roadmap gives this phase ${id}, but no plan lists it in requirements.`,
      }
  },
})

const empty = defineRule({
  id: 'requirements-empty',
  dimension: '1',
  severity: 'blocker',
  summary:
    'The plan lists at least one requirement. Leaving the key out, in a phase that has none to list, is a warning. Quick tasks are exempt.',
  *check({ plan, facts: { phase } }) {
    if (
      !isReadable(plan, 'requirements') ||
      phase?.quick ||
      isSuperseded(plan) ||
      claimedRequirements(plan).size
    )
      return
    const written = plan.frontmatter?.fields.has('requirements')
    const noneToList =
      !written && phase && roadmapEntry(phase)?.ids.length === 0 && !claimedInPhase(phase).size
    const fault = written ? 'requirements is empty' : 'The frontmatter has no requirements'
    yield {
      range: keyRange(plan, 'requirements'),
      subject: written ? 'empty' : 'absent',
      message: `${fault}. List the roadmap's ids that this plan delivers.`,
      severity: noneToList ? 'warning' : undefined,
    }
  },
})

const foreign = defineRule({
  id: 'requirement-unknown',
  dimension: '1',
  severity: 'warning',
  summary: "Each id in `requirements` is defined. One that is defined, but is not this phase's, gets a note.",
  *check({ plan, facts: { phase } }) {
    const ids = phase && roadmapEntry(phase)?.ids
    if (!ids?.length) return
    const own = new Set(ids.map(citationKey))
    for (const [key, { value, range }] of claimedRequirements(plan)) {
      if (own.has(key)) continue
      const defined = phase && requirementsOf(phase)?.defined.has(key)
      yield {
        range,
        subject: [value, defined ? 'other-phase' : 'undefined'],
        message: defined
          ? `The roadmap does not give ${plainExcerpt(value)} to this phase.`
          : `${quote(value)} is not among the phase's requirements, and REQUIREMENTS.md does not define it.`,
        severity: defined ? 'info' : undefined,
      }
    }
  },
})

const disagree = definePhaseRule({
  id: 'requirement-sources-disagree',
  dimension: '1',
  severity: 'warning',
  summary: "REQUIREMENTS.md defines the phase's roadmap ids, and traces no other unclaimed id to the phase.",
  *check(phase) {
    const ids = roadmapEntry(phase)?.ids ?? []
    const requirements = ids.length ? requirementsOf(phase) : undefined
    const undefinedIds = ids.filter((id) => !requirements?.defined.has(citationKey(id)))
    // A REQUIREMENTS.md that defines none of the phase's ids belongs to another milestone.
    if (!requirements || undefinedIds.length === ids.length) return
    if (undefinedIds.length)
      yield {
        key: 'requirements',
        subject: ['undefined', ...undefinedIds],
        message: `The roadmap gives this phase ${listOf(undefinedIds)}, which REQUIREMENTS.md does not define.`,
      }
    const known = new Set([...ids.map(citationKey), ...claimedInPhase(phase)])
    const keys = phaseKeys(phase.name)
    for (const [key, { id, phase: traced }] of requirements.traced)
      if (keys.includes(traced) && !known.has(key))
        yield {
          key: 'requirements',
          subject: ['traced', id],
          message: `REQUIREMENTS.md traces ${id} to this phase, but neither the roadmap nor a plan lists it.`,
        }
  },
})

const stem = (word: string) => word.slice(0, 4)

const untouched = defineRule({
  id: 'requirement-without-task',
  dimension: '1',
  severity: 'warning',
  guesses: true,
  summary: 'A requirement that the plan lists shows in its body, by its id or by the words of its text.',
  *check({ plan, facts: { phase } }) {
    if (!phase || !claimedRequirements(plan).size) return
    const body = bodyOf(plan)
    for (const [key, { value, range }] of yield* examined([...claimedRequirements(plan)], 'requirements')) {
      if (body.includes(value)) continue
      const text = requirementsOf(phase)?.defined.get(key)?.text.slice(0, 300) ?? ''
      const words = contentWords(text).filter((word) => word !== 'user')
      // Words cannot be compared across languages, nor where they are not set apart by spaces.
      if (words.length < 2 || /[^\0-\u024F\u2000-\u2BFF]/.test(text)) continue
      const searched = lowerCaseOf(plan).slice(plan.frontmatter?.range.to)
      const found = words.filter((word) => searched.includes(stem(word))).length
      if (found * 4 < words.length && !/[\u0400-\u04FF\u3040-\u9FFF]/.test(body))
        yield {
          range,
          subject: value,
          message: `The plan lists ${value}, but no task seems to deliver it.`,
          evidence: `The plan's body has neither the id nor a quarter of the words of ${quote(text)}.`,
        }
    }
  },
})

export const requirementRules = [uncovered, empty, foreign, disagree, untouched]
