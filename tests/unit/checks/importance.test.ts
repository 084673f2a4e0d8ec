import { expect, it } from 'vitest'
import { folded, formalities } from '#shared/checks/importance'
import { rules } from '#shared/checks/rules'
import { tallyWords } from '#shared/checks/tally'
import { check, gsdPlan, task } from './fixture'

it('names only rules that exist as formalities', () =>
  expect(rules.map(({ id }) => id)).toEqual(expect.arrayContaining([...formalities])))

it('puts blockers, then the code, then substance before form, and folds repeats', () => {
  const tasks = [
    task({ read_first: undefined }),
    task({ read_first: undefined, done: 'The page looks correct' }),
    task({ verify: '<automated>npm test | tail</automated>', done: undefined }),
  ]
  expect(
    folded(check(gsdPlan({}, tasks)).found).map(({ first, repeats }) => [first.rule, repeats.length]),
  ).toEqual([
    ['task-missing-field', 0],
    ['verify-hides-failure', 0],
    ['criterion-subjective', 0],
    ['task-missing-guidance', 1],
  ])
})

it('says how the references stand, without the empty counts', () =>
  expect(tallyWords({ found: 6, new: 0, wrong: 3, unchecked: 1 })).toBe(
    '10 references to the code: 6 found, 3 wrong, 1 not checked',
  ))
