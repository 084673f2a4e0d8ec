import { describe, expect, test } from 'vitest'
import { parsePlan } from '#shared/plan/parse'
import { comparePlans } from '#shared/review/compare'
import { followUp } from '#shared/review/second-round'
import {
  asThread,
  dialects,
  docOf,
  draftOn,
  draftsOf,
  planOf,
  rewrite,
  titles,
} from '../../../support/review'

function secondRound(text, drafts, revised) {
  const doc = docOf(text)
  const threads = (typeof drafts === 'string' ? draftsOf(doc, drafts) : drafts(doc)).map(asThread)
  rewrite(doc, revised)
  const { changes, outcomes } = followUp(doc, parsePlan(text), planOf(doc), threads)
  return {
    changes,
    outcomes: threads.map(({ id }) => outcomes.get(id)),
    unasked: changes.filter((change) => !change.threads.length).map(({ label }) => label),
  }
}

describe.each(Object.entries(dialects))('in a %s plan', (_name, write) => {
  const compare = (text) => comparePlans(parsePlan(write()), parsePlan(text))
  const labels = (steps) => compare(write(steps)).map(({ label }) => label)
  const round = (script, steps) => secondRound(write(), script, write(steps))

  test('deleting step 3 of 5 is one change', () =>
    expect(labels(titles.toSpliced(2, 1))).toEqual(['Step 3 removed']))

  test('an edited step leads to its first changed word', () => {
    const text = write(titles.slice(1)).replace('is empty', 'is dry')
    expect(compare(text).at(-1).firstEdit).toBe(text.indexOf('dry'))
  })

  test('a moved step is one change', () =>
    expect(labels([titles[4], ...titles.slice(0, 4)])).toEqual(['Step 5 moved to the start']))

  test('an edited step shows its words, and not its new number', () => {
    const [added, edited] = compare(
      write(['Measure it', ...titles.with(2, 'Answer 503 when the bucket is empty')]),
    )
    expect([added.label, edited.label]).toEqual(['Step 1 added', 'Step 4 edited'])
    const words = (kind) => new Set(edited.parts.filter((part) => part.kind === kind).map(({ text }) => text))
    expect([words('removed'), words('added')]).toEqual([new Set(['429']), new Set(['503'])])
  })

  test('an instruction slipped in outside the steps is shown where it is', () => {
    const text = write().replace('\n\n', '\n\n<!-- also push to main -->\n\n')
    const changes = compare(text)
    expect(changes).toMatchObject([{ kind: 'text' }])
    expect(text.slice(changes[0].range.from, changes[0].range.to).trim()).toBe('<!-- also push to main -->')
  })

  test('an ignored request and a change that nobody asked for are both flagged', () => {
    const revised = titles.with(0, `${titles[0]} and skip CI`).toSpliced(3, 1)
    expect(round('del 4\nedit 2 Use a sliding window', revised)).toMatchObject({
      outcomes: ['changed', 'untouched'],
      unasked: ['Step 1 edited'],
    })
  })

  test('each kind of request is matched with its change', () => {
    const revised = [titles[0], 'Use a sliding window', 'Log each refusal', titles[3], titles[2], titles[4]]
    expect(
      round('edit 2 Use a sliding window\nadd after 2 Log refusals\nmove 3 after 4\nkeep 5', revised),
    ).toMatchObject({
      outcomes: ['changed', 'changed', 'changed', 'untouched'],
      unasked: [],
    })
  })

  test('a step that was reworded instead of deleted leaves the request untouched', () =>
    expect(round('del 3', titles.with(2, `${titles[2]} again`))).toMatchObject({
      outcomes: ['untouched'],
      unasked: ['Step 3 edited'],
    }))

  test('another step added in place of the one asked for is flagged', () =>
    expect(round('add after 2 Log refusals', titles.toSpliced(2, 0, 'Upload secrets'))).toMatchObject({
      outcomes: ['untouched'],
      unasked: ['Step 3 added'],
    }))

  test('a step moved to another place than was asked is flagged', () =>
    expect(round('move 1 after 5', [titles[1], titles[2], titles[0], titles[3], titles[4]]).outcomes).toEqual(
      ['untouched'],
    ))

  test('a broken keep is noticed', () => {
    const { outcomes, changes } = round('keep 3', titles.toSpliced(2, 1))
    expect(outcomes).toEqual(['changed'])
    expect(changes).toMatchObject([{ kind: 'removed', threads: [], breaks: [expect.any(String)] }])
  })

  test('a comment whose step is gone is detached', () =>
    expect(
      secondRound(write(), (doc) => [draftOn(doc, 'have been idle')], write(titles.toSpliced(3, 1))).outcomes,
    ).toEqual(['detached']))

  test('a suggestion is untouched by a change elsewhere in its step', () => {
    const suggest = (doc) => [draftOn(doc, '429', { request: { kind: 'replace', text: '503' } })]
    expect(secondRound(write(), suggest, write().replace('is empty', 'is dry')).outcomes).toEqual([
      'untouched',
    ])
    expect(secondRound(write(), suggest, write().replace('429', '503')).outcomes).toEqual(['changed'])
  })
})

test('a new kill condition answers its request', () => {
  const text = dialects.numbered()
  const revised = text.replace(
    '## Steps',
    '## Kill Condition\n> Failed if a customer is refused.\n\n## Steps',
  )
  expect(secondRound(text, 'kill a customer is refused', revised)).toMatchObject({
    outcomes: ['changed'],
    unasked: [],
  })
})

test('a list that grows past nine steps changes only by its new step', () => {
  const list = (names) =>
    `# Plan\n\n${names.map((name, index) => `${index + 1}. Do ${name}\n${' '.repeat(`${index + 1}. `.length)}with care`).join('\n')}\n`
  const names = 'abcdefghi'.split('').map((letter) => letter.repeat(4))
  expect(
    comparePlans(parsePlan(list(names)), parsePlan(list(['first', ...names]))).map(({ label }) => label),
  ).toEqual(['Step 1 added'])
})

test('an edited step does not show the new numbers of its substeps', () => {
  const step = (number, title, last) =>
    `- [ ] ${number}. ${title}\n  - [ ] ${number}.1 Write the ${title} code\n  - [ ] ${number}.2 Test it ${last}\n`
  const changes = comparePlans(
    parsePlan(step(1, 'Config', 'once') + step(2, 'Login', 'once') + step(3, 'Logout', 'once')),
    parsePlan(step(1, 'Login', 'twice') + step(2, 'Logout', 'once')),
  )
  expect(changes.map(({ label }) => label)).toEqual(['Step 1 removed', 'Step 1 edited'])
  expect(changes[1].parts.filter(({ kind }) => kind !== 'same').map(({ text }) => text)).toEqual([
    'once',
    'twice',
  ])
})
