import { replace } from '../../plan/text'
import { fix } from '../fixes'
import { scalarField } from '../gsd/frontmatter'
import { childOf, contentOf, isCheckpoint, opening, tasksOf } from '../gsd/tasks'
import { defineRule } from '../rule'
import { listOf } from '../wording'

const needsHuman = defineRule({
  id: 'checkpoint-needs-human',
  dimension: '2',
  severity: 'blocker',
  summary: 'A plan with a checkpoint sets `autonomous: false`.',
  *check({ plan }) {
    const autonomous = scalarField(plan, 'autonomous')
    const checkpoint = plan.steps.find(isCheckpoint)
    if (checkpoint && autonomous?.value === 'true')
      yield {
        range: autonomous.range,
        step: checkpoint.number,
        message: `Task ${checkpoint.number} waits for a person, but the plan says it runs unattended.`,
        fix: fix('Set to false', replace(autonomous.range, 'false')),
      }
  },
})

const unnamed = defineRule({
  id: 'checkpoint-unnamed',
  dimension: '2',
  severity: 'info',
  summary: "A checkpoint has a `<name>`. GSD's templates leave it out, but its CLI asks for one.",
  *check({ plan }) {
    for (const { tag, number: step } of tasksOf(plan).filter(isCheckpoint))
      if (!childOf(tag, 'name'))
        yield {
          range: opening(tag),
          step,
          message: `Task ${step} has no <name>, which GSD's own validation asks for.`,
        }
  },
})

const options = defineRule({
  id: 'decision-options-incomplete',
  dimension: '2',
  severity: 'warning',
  summary: 'A decision checkpoint offers two or more options, each with a name, pros and cons.',
  *check({ plan }) {
    for (const { tag, number: step } of tasksOf(plan).filter(({ type }) => type === 'checkpoint:decision')) {
      const choices = childOf(tag, 'options')?.children.filter(({ name }) => name === 'option') ?? []
      if (choices.length === 1 && choices[0])
        yield {
          range: opening(choices[0]),
          step,
          subject: 'one-option',
          message: `Task ${step} asks for a decision, but offers only one option.`,
        }
      for (const [index, option] of choices.entries()) {
        const absent = ['name', 'pros', 'cons'].filter((name) => {
          const child = childOf(option, name)
          return !child || !contentOf(plan, child).value.trim()
        })
        const tags = listOf(
          absent.map((name) => `<${name}>`),
          'or',
        )
        if (tags)
          yield {
            range: opening(option),
            step,
            subject: [index + 1, ...absent],
            message: `Option ${index + 1} of task ${step} has no ${tags}.`,
          }
      }
    }
  },
})

const oneWay = defineRule({
  id: 'one-way-without-decision',
  dimension: '2',
  severity: 'warning',
  summary: 'A task rated `one-way` comes after a decision checkpoint.',
  *check({ plan }) {
    for (const { tag, type, number: step } of tasksOf(plan)) {
      if (type === 'checkpoint:decision') return
      const rating = childOf(tag, 'reversibility')?.attributes.get('rating')
      if (rating?.value === 'one-way' && !type?.startsWith('checkpoint'))
        yield {
          range: rating.range,
          step,
          message: `Task ${step} cannot be undone, but no decision checkpoint comes before it.`,
        }
    }
  },
})

export const checkpointRules = [needsHuman, unnamed, options, oneWay]
