import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { textOf } from '#shared/review/documents'
import { judgeUpdate } from '../../../../electron/host/server/update-guard'

test('whatever honest editors type, undo and sync is let through', () => {
  const action = fc.record({
    who: fc.nat(1),
    kind: fc.nat(4),
    at: fc.nat(),
    text: fc.stringMatching(/^[a-c\n]{1,4}$/),
  })
  fc.assert(
    fc.property(fc.array(action, { maxLength: 40, size: 'max' }), (actions) => {
      const host = new Y.Doc()
      const editors = [new Y.Doc(), new Y.Doc()].map((doc) => ({
        doc,
        undo: new Y.UndoManager(textOf(doc), { captureTimeout: 0 }),
      }))
      for (const { who, kind, at, text } of actions) {
        const { doc, undo } = editors[who]
        const { length } = textOf(doc)
        if (kind === 0) textOf(doc).insert(at % (length + 1), text)
        if (kind === 1 && length) textOf(doc).delete(at % length, 1)
        if (kind === 2) undo.undo()
        if (kind === 3) Y.applyUpdate(doc, Y.encodeStateAsUpdate(host), 'host')
        if (kind !== 4) continue
        const update = Y.encodeStateAsUpdate(doc, Y.encodeStateVector(host))
        expect(judgeUpdate(host, update)).toBe('fine')
        Y.applyUpdate(host, update)
      }
    }),
    { seed: 6, numRuns: 200 },
  )
})

test('an update that follows a missing one is held back', () => {
  const editor = new Y.Doc()
  const updates = []
  editor.on('update', (update) => updates.push(update))
  textOf(editor).insert(0, 'ab')
  textOf(editor).insert(2, 'c')
  textOf(editor).delete(0, 1)
  expect(updates.map((update) => judgeUpdate(new Y.Doc(), update))).toEqual(['fine', 'early', 'early'])
})
