import { expect, test } from 'vitest'
import { readFrontmatter, writeFrontmatter } from '../../../electron/project/files/frontmatter'

test('every scalar is read as a string', () => {
  expect(readFrontmatter('---\nplan: 02\nphase: 7.10\ndone: 2026-01-01\n---\nBody\n')).toEqual({
    data: { plan: '02', phase: '7.10', done: '2026-01-01' },
    body: 'Body\n',
  })
})

test.each(['js', 'javascript', 'JS', ' js', 'coffee', 'constructor', 'toString'])(
  '---%s runs no code',
  (language) => {
    const text = `---${language}\n{ ran: (globalThis.frontmatterRan = true) }\n---\n`
    readFrontmatter(text)
    writeFrontmatter({ a: 'b' }, text)
    expect(globalThis.frontmatterRan).toBeUndefined()
  },
)

test('broken YAML gives no data, each time that it is read', () => {
  const text = '---\na: [\n---\nBody'
  expect([readFrontmatter(text), readFrontmatter(text)]).toEqual(Array(2).fill({ data: {}, body: text }))
})

test('what is written is read back, whatever it holds', () => {
  const data = { phase: '04', names: ['no', 'a: b', '---'], note: 'one\n---\nstatus: approved' }
  const body = '---\nnot: frontmatter\n---\n'
  expect(readFrontmatter(writeFrontmatter(data, body))).toEqual({ data, body })
})
