import fc from 'fast-check'
import { expect, test } from 'vitest'
import { progressSince } from '#shared/plan/progress'
import { normalise } from '#shared/plan/text'
import { parseHeader } from '#shared/published/header'
import { namesOfKey, parseSigners, peopleOf } from '#shared/published/signers'
import { formatStatement, parseStatement, splitSignature } from '#shared/published/statement'
import { sha256 } from '../../../../electron/system/sha256'
import { headerFor, planText } from '../../../support/publishing'

const signature = '-----BEGIN SSH SIGNATURE-----\nAAAA\n-----END SSH SIGNATURE-----\n'

const pieces = [
  '\n',
  '\n',
  ' ',
  '  ',
  '\t',
  '---',
  '...',
  '# ',
  ': ',
  '"',
  "'",
  '\\',
  '- ',
  '|',
  '%',
  'word',
  'null',
  '1',
]
const odd = ['\u0085', '\u2028', '\ufeff', '\u001b', '\u00a0', '\ud83d\ude00', signature]
const textOf = (...more) =>
  fc.array(fc.constantFrom(...pieces, ...odd, ...more), { maxLength: 30 }).map((parts) => parts.join(''))

test('any text and any comment are read back as they were, also after git converts the line ends', () => {
  fc.assert(
    fc.property(textOf(), textOf('\r', '\r\n'), (text, words) => {
      const header = headerFor('ann@example.com', text)
      const body = { note: words, threads: [{ id: 'a'.repeat(12), date: header.date, body: words }], text }
      const file = formatStatement(header, body) + signature
      const { signed } = splitSignature(normalise(`\ufeff${file.replaceAll('\n', '\r\n')}`))
      expect(signed + signature).toBe(file)
      expect(parseStatement(signed, sha256)).toMatchObject({ header, body })
    }),
    { seed: 18, numRuns: Number(process.env.RUNS ?? 400) },
  )
})

const good = formatStatement(headerFor('ann@example.com', planText), { text: planText })

test.each([
  ['planroom-review: 1', 'planroom-review: 2', 'needs a newer Planroom'],
  ['planroom-review: 1', '<<<<<<< HEAD', 'is no review file'],
  ['position: approve', 'position: object\nposition: approve', 'has a field twice'],
  ['position: approve', 'position: maybe', 'no valid `position`'],
  ['signer: ann', 'signer: -f/etc/passwd ann', 'no valid `signer`'],
  ['signer: ann', 'signer: \u202eann', 'no valid `signer`'],
  ['12:00:00Z', '12:00:00+01', 'no valid `date`'],
  ['2027-01', '2027-13', 'no valid `date`'],
  ['Each key', 'No key', 'holds another text'],
  ['\n\ntext:', '\n\nnote: &a a\nlevel: *a\ntext:', 'is not valid YAML'],
  ['\n\ntext:', '\n\nreplies: [{}]\ntext:', 'no valid `replies.0.id`'],
])('with %j as %j, a statement is refused: %s', (before, after, cause) => {
  expect(() => parseStatement(good.replace(before, after), sha256)).toThrow(cause)
})

test('a field that a later release adds is passed over, and nothing may follow the signature', () => {
  expect(parseHeader(good.replace('date:', 'mood: fine\ndate:'))).toEqual(parseHeader(good))
  expect(() => splitSignature(`${good}${signature}position: approve\n`)).toThrow('after its signature')
  expect(() => splitSignature(good)).toThrow('has no signature')
})

test('names that share a key are one person, and a pattern or an authority names nobody', () => {
  const signers = parseSigners(
    [
      '# ann@old ssh-ed25519 AAAA0',
      '# planroom-repository: shop',
      'ann@work ssh-ed25519 AAAA1 ssh-rsa AAAA9',
      '"ann@home,ann@club" namespaces="git, ssh-rsa AAAA9",valid-after="20200101" ssh-ed25519 AAAA2',
      'ann@work ssh-ed25519 AAAA2',
      'bob@work sk-ssh-ed25519@openssh.com AAAA3',
      '*@work ssh-ed25519 AAAA4',
      'cy@work cert-authority ssh-ed25519 AAAA5',
    ].join('\n'),
  )
  expect(signers.repositories).toEqual(['shop'])
  expect(
    ['ann@home', 'ann@club', 'bob@work']
      .map(peopleOf(signers))
      .map((person) => person === peopleOf(signers)('ann@work')),
  ).toEqual([true, true, false])
  expect([0, 3, 4, 5, 9].map((key) => namesOfKey(signers, `AAAA${key}`))).toEqual([
    [],
    ['bob@work'],
    [],
    [],
    [],
  ])
})

test('only a ticked checkbox is progress', () => {
  const approved = `---\nlist:\n- [ ] a\n---\n- [x] Done before\n1. [ ] First\n   - [ ] Inner\n\nUse a[ ] here.\n\n<!--\n- [ ] Hidden\n-->\n\n~~~\n- [ ] Fenced\n~~~\n\n- [ ](link)\n`
  const tick = (words) => progressSince(approved, approved.replace(`[ ]${words}`, `[X]${words}`))
  expect([' First', ' Inner'].map(tick)).toEqual([
    { done: 2, total: 3 },
    { done: 2, total: 3 },
  ])
  for (const optional of ['- [ ]* Test\n', '- [ ]\\* Test\n'])
    expect(progressSince(optional, optional.replace('[ ]', '[x]'))).toEqual({ done: 1, total: 1 })
  for (const words of [' a', ' here', ' Hidden', ' Fenced', '(link']) expect(tick(words)).toBeUndefined()
  expect(progressSince(approved, approved.replace('[x]', '[ ]'))).toBeUndefined()
  expect(progressSince(approved, `${approved.replace('[ ] First', '[x] First')}\n`)).toBeUndefined()
})
