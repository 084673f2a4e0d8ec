import { expect, test } from 'vitest'
import { withKeys } from '#shared/checks/keys'
import { hashText } from '#shared/review/text/hash'
import { bodyFor, passesOn } from '#shared/review/round-two/finding-proof'
import { oldKeysOf, renewedKeys } from '../../../electron/host/plans/checking/old-waivers'
import { citer } from '../../../electron/host/review/cite'
import { check, gsdPlan, roadmap, task } from './fixture'

const reworded = (diagnostic) => ({ ...diagnostic, message: `In other words: ${diagnostic.message}` })

const keyed = (text, rule, options = {}, word = (diagnostic) => diagnostic) =>
  withKeys(text, { diagnostics: check(text, options).of(rule).map(word), dimensions: [] }, hashText)
    .diagnostics

const keysOf = (diagnostics) => diagnostics.map(({ key }) => key)

const uncovered = (ids, word?) =>
  keyed(gsdPlan(), 'requirement-uncovered', { roadmap: roadmap(`SHOP-01, ${ids}`) }, word)

/** The waiver that 0.2.0 would have stored. */
function oldWaiver(text, diagnostics, index) {
  const { rule, line, quote } = citer(text)(diagnostics[index])
  return { rule, line, quote, key: oldKeysOf(text, diagnostics)[index] }
}

const destroying = (action) => gsdPlan({}, [task({ action })])
const destructive = (text, word?) => keyed(text, 'destructive-command', {}, word)

test('rewording a rule voids no waiver, and a thread still passes its finding on', () => {
  const before = uncovered('SHOP-02, SHOP-03')
  const after = uncovered('SHOP-02, SHOP-03', reworded)
  expect(keysOf(after)).toEqual(keysOf(before))
  const thread = { body: before[0].message, diagnostic: before[0] }
  expect(after.map((finding) => passesOn(thread, finding))).toEqual([true, false])
})

test('a thread carries the evidence of its finding, and is still matched by its message', () => {
  const finding = {
    rule: 'users-left-out',
    message: '1 file is left out.',
    evidence: 'It is used in a.ts:3.',
  }
  const thread = { body: bodyFor(finding), diagnostic: { rule: finding.rule } }
  expect(thread.body).toBe('1 file is left out.\n\nIt is used in a.ts:3.')
  expect(passesOn(thread, finding)).toBe(true)
})

test('a thread without a key is matched by its message', () => {
  const found = uncovered('SHOP-02, SHOP-03')
  const thread = { body: found[1].message, diagnostic: { rule: found[1].rule } }
  expect(found.map((finding) => passesOn(thread, finding))).toEqual([false, true])
})

test('of two findings on the same words, one keeps its own key when the other is fixed', () => {
  const [first, second] = keysOf(uncovered('SHOP-02, SHOP-03'))
  expect(first).not.toBe(second)
  expect(keysOf(uncovered('SHOP-03'))).toEqual([second])
})

test('fixing one of two identical findings does not pass its waiver to the other', () => {
  const [first, second] = keysOf(destructive(destroying('Run `git reset --hard`.\nRun `git reset --hard`.')))
  const [left] = keysOf(destructive(destroying('Run `git status`.\nRun `git reset --hard`.')))
  expect(new Set([first, second, left]).size).toBe(3)
  expect(left).toBeDefined()
})

test('a waiver of 0.2.0 goes to the very finding that it was for', () => {
  const found = uncovered('SHOP-02, SHOP-03')
  const waiver = oldWaiver(gsdPlan(), found, 1)
  expect([...renewedKeys(gsdPlan(), found, [waiver])]).toEqual([[waiver.key, found[1].key]])
  expect(renewedKeys(gsdPlan(), uncovered('SHOP-02'), [waiver]).size).toBe(0)
})

test('after a rewording, a waiver of 0.2.0 is placed only where its rule, line and quote leave no doubt', () => {
  const text = destroying('Run `git reset --hard`.\nRun `rm -rf data`.')
  const plain = oldWaiver(text, destructive(text), 1)
  const after = destructive(text, reworded)
  expect([...renewedKeys(text, after, [plain])]).toEqual([[plain.key, after[1].key]])

  const doubtful = oldWaiver(gsdPlan(), uncovered('SHOP-02, SHOP-03'), 0)
  for (const left of ['SHOP-02, SHOP-03', 'SHOP-03'])
    expect(renewedKeys(gsdPlan(), uncovered(left, reworded), [doubtful]).size).toBe(0)
})
