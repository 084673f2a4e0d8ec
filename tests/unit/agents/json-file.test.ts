import fc from 'fast-check'
import { parse } from 'jsonc-parser'
import { expect, test } from 'vitest'
import { JsonFile } from '../../../electron/agents/setup/json-file'

const gap = fc.constantFrom('', ' ', '\n', '\r\n  ', '\n\t', ' // a, "b" }\n', ' /* ], c */ ', '\n  // d\n  ')
const member = (key) =>
  fc
    .tuple(gap, fc.constantFrom('1', '"x"', '[1, 2]', '{"z": null}'), gap)
    .map(([before, value, after]) => `${before}"${key}": ${value}${after}`)
const settings = fc
  .tuple(fc.tuple(...['a', 'b', 'c'].map(member)), fc.nat(3), gap)
  .map(([members, count, last]) => `{${members.slice(0, count).join(',')}${last}}\n`)
const commentsOf = (text) => text.match(/\/\/.*|\/\*.*?\*\//g)

function read(text) {
  const errors = []
  const value = parse(text, errors)
  expect(errors).toEqual([])
  return value
}

test('setting and removing keep every comment and every other value', () => {
  fc.assert(
    fc.property(settings, fc.constantFrom('a', 'b', 'c'), (text, key) => {
      const json = new JsonFile('settings.json', text)
      json.set(['hooks', 'Stop', 0], { command: 'x' })
      expect(read(json.text)).toEqual({ ...read(text), hooks: { Stop: [{ command: 'x' }] } })
      json.remove([key])
      json.remove(['hooks', 'Stop', 0])
      expect(read(json.text)).toEqual({ ...read(text), [key]: undefined })
      expect(commentsOf(json.text)).toEqual(commentsOf(text))
    }),
    { seed: 7, numRuns: 300 },
  )
})

test.each(['{}\n', '{"a":1}', '\uFEFF{\r\n\t"a": 1 // One.\r\n}\r\n', '{\n    // Nothing yet.\n}\n'])(
  'removing what was added to %j gives the same bytes',
  (text) => {
    const json = new JsonFile('settings.json', text)
    json.set(['hooks', 'Stop', 0], { command: 'x' })
    json.remove(['hooks', 'Stop', 0])
    expect(json.text).toBe(text)
  },
)

test('of two equal keys the last is changed, and a value of the wrong kind is refused', () => {
  const json = new JsonFile('settings.json', '{"a": {}, "a": {"b": 1}, "hooks": []}')
  json.set(['a', 'b'], 2)
  expect(JSON.parse(json.text).a).toEqual({ b: 2 })
  expect(() => json.set(['hooks', 'Stop', 0], {})).toThrow('"hooks" must be an object')
})
