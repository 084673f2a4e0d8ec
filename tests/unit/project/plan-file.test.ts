import { chmodSync, lstatSync, readdirSync, statSync, truncateSync } from 'node:fs'
import { expect, test } from 'vitest'
import { limits } from '#shared/plan/limits'
import { writePlanFile } from '../../../electron/project/files/plan-file'
import { readPlanFile } from '../../../electron/project/files/text-file'
import { scratch } from './scratch'

test('gives the bytes, the source and the normalised text', () => {
  const source = '\uFEFF# Café\r\n\r\n計画\n'
  const file = readPlanFile(scratch().write('a.md', source))
  expect(file).toEqual({ bytes: Buffer.from(source), source, text: '# Café\n\n計画\n' })
})

test.each([
  ['Latin-1', Buffer.from('café', 'latin1')],
  ['UTF-16', Buffer.from('plan', 'utf16le')],
  ['a NUL byte', 'a\0b'],
])('refuses %s', (_, content) => {
  expect(() => readPlanFile(scratch().write('a.md', content))).toThrow(/a\.md is not UTF-8 text/)
})

test('refuses a folder, a missing file and a file over the limit', () => {
  const box = scratch(['big.md'])
  truncateSync(box.path('big.md'), limits.planBytes + 1)
  expect(() => readPlanFile(box.project)).toThrow('is a folder')
  expect(() => readPlanFile(box.path('gone.md'))).toThrow('does not exist')
  expect(() => readPlanFile(box.path('big.md'))).toThrow('limit of 10 MB')
})

test('writing keeps the mode and a link to the file, and leaves nothing behind', () => {
  const box = scratch(['a.md'])
  chmodSync(box.path('a.md'), 0o640)
  const { mode } = statSync(box.path('a.md'))
  box.link('b.md', 'a.md')
  writePlanFile(box.path('b.md'), '\uFEFFnew\r\n')
  expect(box.read('a.md')).toBe('\uFEFFnew\r\n')
  expect(statSync(box.path('a.md')).mode).toBe(mode)
  expect(lstatSync(box.path('b.md')).isSymbolicLink()).toBe(true)
  expect(readdirSync(box.project)).toEqual(['a.md', 'b.md'])
})
