import { expect, test } from 'vitest'
import { readSettings } from '../../../electron/project/settings/settings'
import { scratch } from './scratch'

const defaults = { folders: [], severities: {}, approvals: 1, protocolForProse: false }
const read = (text) => readSettings(scratch({ '.planroom.yml': text }).project)

test.each(['', '# nothing yet\n', '---\n', 'folders:\nrules:\n'])('%j gives the defaults', (text) => {
  expect(read(text)).toEqual({ settings: defaults, problems: [] })
})

test('reads every setting, whatever the line ends', () => {
  const lines = ['folders: [notes/, later]', 'rules:', '  checkpoint-needs-human: off', 'approvals: 2']
  const box = scratch({
    '.planroom.yml': `\uFEFF${lines.join('\r\n')}\r\nprotocolForProse: true`,
    'notes/a.md': '',
  })
  expect(readSettings(box.project)).toEqual({
    settings: {
      folders: [box.path('notes'), box.path('later')],
      severities: { 'checkpoint-needs-human': 'off' },
      approvals: 2,
      protocolForProse: true,
    },
    problems: [],
  })
  expect(box.names()).toEqual(['notes/a.md'])
})

test.each([
  ['approvals: 0', ':1:12: `approvals` must be a whole number'],
  ['\nfolder: [a]', ':2:1: "folder" is not a setting'],
  ['constructor: a', ':1:1: "constructor" is not a setting'],
  ['folders: [../other]', ':1:11: "../other" is not inside the project'],
  ['folders: /etc', ':1:10: "/etc" is not inside the project'],
  ['folders: ["docs/*"]', ':1:11: "docs/*" is a pattern'],
  ['folders: {a: b}', ':1:10: `folders` is a list of paths'],
  ['rules:\n  checkpoint-needs-human: fatal', ':2:27: The severity of "checkpoint-needs-human" must be'],
  [
    'rules:\n  checkpoint-needs-humans: off',
    ':2:3: There is no rule "checkpoint-needs-humans". Did you mean',
  ],
  ['rules: [a]', ':1:8: `rules` gives each rule a severity'],
  ['protocolForProse: maybe', ':1:19: `protocolForProse` must be true or false'],
  ['folders: [a\napprovals: 2', ':2:1: This is not valid YAML'],
  ['- a', ':1:1: Write each setting as `name: value`'],
  ['# '.repeat(40_000), ' is larger than the limit of 64 KB'],
])('says where a mistake is, and keeps the default (%#)', (text, message) => {
  expect(read(text)).toEqual({
    settings: defaults,
    problems: [expect.stringContaining(`.planroom.yml${message}`)],
  })
})

test('one mistake does not void the other settings', () => {
  expect(read('folders: [..]\napprovals: 3').settings.approvals).toBe(3)
})

test('a folder may not leave the project through a link, even one that is yet to be made', () => {
  const box = scratch({ '.planroom.yml': 'folders: [out, out/later]', '../elsewhere/a.md': '' })
  box.link('out', '../elsewhere')
  const { settings, problems } = readSettings(box.project)
  expect([settings.folders, problems.length]).toEqual([[], 2])
})
