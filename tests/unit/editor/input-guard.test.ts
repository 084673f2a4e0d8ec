import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { limits } from '#shared/plan/limits'
import { changeText, textOf } from '#shared/review/documents'
import { notice } from '../../../renderer/editor/notice'
import { propsOf } from '../../../renderer/editor/props'
import { arrive, stateOf } from './state'

const afterChange = (state, changes) => state.update({ changes }).state

test('pasted line ends become line feeds, and broken characters are replaced', () => {
  const state = afterChange(stateOf(''), { from: 0, insert: 'a\r\nb\rc\ud83d\0😀' })
  expect(state.doc.toString()).toBe('a\nb\nc\uFFFD\uFFFD😀')
})

test('changing half of an emoji changes the whole of it', () => {
  expect(afterChange(stateOf('😀'), { from: 1, to: 2, insert: '\ude01' }).doc.toString()).toBe('😁')
})

test('whatever is typed wherever, a peer gets the text that the editor shows', () => {
  const typed = fc.string({ unit: fc.constantFrom('a', '\r', '\n', '😀', '\ud83d', '\ude00'), maxLength: 4 })
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(), fc.nat(3), typed), { maxLength: 8 }), (edits) => {
      let state = stateOf('😀a😀😀')
      const { doc } = propsOf(state)
      for (const [place, length, insert] of edits) {
        const from = place % (state.doc.length + 1)
        const made = state.update({
          changes: { from, to: Math.min(from + length, state.doc.length), insert },
        })
        const changes = []
        made.changes.iterChanges((from, to, _from, _to, text) =>
          changes.push({ from, to, insert: text.toString() }),
        )
        changeText(doc, changes, 'typing')
        state = made.state
      }
      const peer = new Y.Doc()
      Y.applyUpdate(peer, Y.encodeStateAsUpdate(doc))
      expect(textOf(peer).toJSON()).toBe(state.doc.toString())
    }),
    { seed: 1, numRuns: 200 },
  )
})

test("a read-only editor makes no change of its own, and still takes other people's", () => {
  const state = stateOf('plan', { readOnly: true })
  expect(afterChange(state, { from: 0, insert: 'my ' }).doc.toString()).toBe('plan')
  expect(arrive(state, { from: 0, to: 0, insert: 'our ' }).doc.toString()).toBe('our plan')
})

test('a paste that would pass the size limit is refused, with a notice', () => {
  const state = afterChange(stateOf('plan'), { from: 0, insert: '字'.repeat(limits.planBytes / 2) })
  expect(state.doc.toString()).toBe('plan')
  expect(state.field(notice)).not.toBeNull()
})
