import fc from 'fast-check'
import { beforeAll, expect, test } from 'vitest'
import { partBytes } from '#shared/protocol/relay-limits'
import { answerGuest, callHost, createHostKeys, tunnelReady } from '#shared/protocol/tunnel'

beforeAll(() => tunnelReady)

function pair(answering = undefined) {
  const keys = createHostKeys()
  const { tunnel: guest, opening } = callHost(keys.publicKey)
  const host = answerGuest(answering ?? keys, opening)
  guest.begin(host.header)
  return { guest, host }
}

test('a message of any size arrives whole', () => {
  const { guest, host } = pair()
  for (const size of [0, 1, partBytes - 1, partBytes, partBytes + 1, 3 * partBytes]) {
    const data = Buffer.alloc(size, 'abc')
    const opened = guest.seal('binary', data).map((frame) => host.open(frame, Infinity))
    expect(data.equals(opened.pop().data)).toBe(true)
    expect(opened.filter(Boolean)).toEqual([])
  }
})

test('only the host that the link names can read or answer', () => {
  const { guest, host: impostor } = pair(createHostKeys())
  expect(() => impostor.open(guest.seal('hello', 'secret')[0], Infinity)).toThrow('did not decrypt')
  expect(() => guest.open(impostor.seal('text', 'welcome')[0], Infinity)).toThrow('did not decrypt')
})

test('a frame that is changed, skipped or repeated is refused', () => {
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 255 }), (at, flip) => {
      const { guest, host } = pair()
      const [first, second, third] = ['one', 'two', 'three'].map((text) => guest.seal('text', text)[0])
      host.open(first, Infinity)
      const changed = second.map((byte, index) => (index === at % second.length ? byte ^ flip : byte))
      for (const frame of [changed, third, first])
        expect(() => host.open(frame, Infinity)).toThrow('did not decrypt')
    }),
    { seed: 6, numRuns: 50 },
  )
})
