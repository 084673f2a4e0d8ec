import { defineRule } from '../rule'

export const neighbourUnreadable = defineRule({
  id: 'neighbour-unreadable',
  dimension: 'schema',
  severity: 'blocker',
  summary:
    "Every file that the plan is checked against can be read: the roadmap, the phase's notes and its other plans.",
  *check({ facts }) {
    for (const { name, problem } of facts.phase
      ? [...facts.phase.unreadable(), ...facts.instructions().unreadable]
      : [])
      yield {
        subject: name,
        message: `${problem} This plan was not checked against it.`,
        range: { from: 0, to: 0 },
      }
  },
})
