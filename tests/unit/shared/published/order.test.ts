import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fold } from '#shared/published/fold'
import { tally } from '#shared/published/tally'
import { subjectOf } from '../../../../electron/published/subject'
import { headerFor, planText } from '../../../support/publishing'

const texts = { same: planText, ticked: planText.replace('[ ]', '[x]'), other: `${planText}More.\n` }
const idOf = (number) => String(number).padStart(20, '0')

function statement(number, { signer = 'ann', on = 'same', after = [], body = {}, ...fields }) {
  const header = headerFor(signer, texts[on], { ...fields, follows: after.map(idOf).join(' ') })
  return { id: idOf(number), key: signer, header, body: { ...body, text: texts[on] } }
}

const claimOf = (each) => ({ ...each, person: each.header.signer, verified: async () => each })

const standings = async (statements, text = planText) =>
  (await tally(statements.map(claimOf), subjectOf(text))).map(({ person, kind }) => `${person} ${kind}`)

const objection = { position: 'object' }

test.each([
  [
    'an objection after the approval, with an earlier date',
    [{}, { ...objection, after: [0], date: '2001-01-01T00:00:00Z' }],
    'objects',
  ],
  ['an approval after the objection', [objection, { after: [0] }], 'approves'],
  ['neither after the other', [objection, { date: '2099-01-01T00:00:00Z' }], 'objects'],
  ['an objection to the text with a box ticked', [{}, { ...objection, on: 'ticked' }], 'objects'],
  ['an objection at another path', [{}, { ...objection, plan: 'moved.md' }], 'objects'],
  [
    'a rejection of a later text, which was then undone',
    [{}, { position: 'reject', on: 'other', after: [0] }],
    'objects',
  ],
  ['a rejection of another plan', [{}, { position: 'reject', on: 'other' }], 'approves'],
  ['a comment after the approval', [{}, { position: 'comment', after: [0] }], 'approves'],
  [
    'a scripted approval after an objection',
    [{}, { ...objection, after: [0] }, { scripted: 'true', after: [0, 1] }],
    'objects',
  ],
  ['a scripted approval alone', [{ scripted: 'true' }], 'scripted'],
  ['an approval of the text with a box ticked that is clear now', [{ on: 'ticked' }], 'changed'],
])('a signer’s standing, given %s', async (_name, said, kind) => {
  expect(await standings(said.map((each, number) => statement(number, each)))).toEqual([`ann ${kind}`])
})

const date = '2027-01-04T12:00:00Z'
const wording = fc.record({ id: fc.constantFrom('a', 'b'), date: fc.constant(date), body: fc.string() })
const thread = fc.constantFrom('ann/a', 'bob/a', 'bob/b')
const few = (item, selector) => fc.uniqueArray(item, { maxLength: 2, selector })

const histories = fc
  .array(
    fc.record({
      signer: fc.constantFrom('ann', 'bob'),
      position: fc.constantFrom('approve', 'approve', 'object', 'comment'),
      on: fc.constantFrom('same', 'same', 'ticked', 'other'),
      after: fc.uniqueArray(fc.nat(7)),
      body: fc.record({
        threads: few(wording, ({ id }) => id),
        replies: few(
          fc.tuple(wording, thread).map(([words, name]) => ({ ...words, thread: name })),
          ({ id }) => id,
        ),
        states: few(
          fc.record({ thread, state: fc.constantFrom('open', 'resolved', 'dismissed') }),
          (each) => each.thread,
        ),
      }),
    }),
    { maxLength: 8 },
  )
  .map((said) =>
    said.map((each, number) =>
      statement(number, { ...each, after: each.after.filter((other) => other < number) }),
    ),
  )

test('the same files in any order, or twice, give the same discussion and the same standings', async () => {
  const shuffled = histories.chain((all) =>
    fc.tuple(fc.constant(all), fc.shuffledSubarray([...all, ...all], { minLength: all.length * 2 })),
  )
  await fc.assert(
    fc.asyncProperty(shuffled, async ([all, again]) => {
      expect(fold(again)).toEqual(fold(all))
      for (const text of [texts.same, texts.ticked])
        expect(await standings(again, text)).toEqual(await standings(all, text))
    }),
    { seed: 18, numRuns: 200 },
  )
})

test('a signer rewrites only their own thread, and one that is closed and reopened at once stays open', () => {
  const says = (body) => ({ threads: [{ id: 'a', date, body }] })
  const sets = (state) => ({ states: [{ thread: 'ann/a', state }] })
  const first = [
    statement(0, { body: says('First') }),
    statement(1, { body: says('Second'), after: [0] }),
    statement(2, { signer: 'bob', body: { ...says('Bob’s'), ...sets('resolved') }, after: [0, 1] }),
  ]
  const read = (all) => fold(all).threads.map(({ name, words, state }) => `${name} ${words.body} ${state}`)
  expect(read(first)).toEqual(['ann/a Second resolved', 'bob/a Bob’s open'])
  expect(read([...first, statement(3, { body: sets('open'), after: [0, 1] })])[0]).toBe('ann/a Second open')
})
