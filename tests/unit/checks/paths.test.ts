import { expect, test } from 'vitest'
import { plainFilesIn } from '#shared/checks/paths'
import { whole } from '#shared/checks/prose'

test.each([
  ['@.planning/STATE.md and (src/a.ts:12)', ['.planning/STATE.md', 'src/a.ts']],
  ['`zig test --file=test/a.zig`', ['test/a.zig']],
  [String.raw`src\a\b.ts, docs/说明.md`, ['src/a/b.ts', 'docs/说明.md']],
  ['console.log, Mix.Tasks.Doctor, src/*.test.ts, ~/a.md', []],
])('the files that rules find in %s', (text, files) => {
  expect(plainFilesIn(whole(text)).map(({ value }) => value)).toEqual(files)
})
