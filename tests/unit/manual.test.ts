import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import MarkdownIt from 'markdown-it'
import { expect, test } from 'vitest'

const inDocs = (ending) =>
  readdirSync('docs', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(ending))
    .map((name) => join('docs', name))

const pages = ['README.md', 'CHANGELOG.md', ...inDocs('.md')]

const tokensOf = (page) => new MarkdownIt().parse(readFileSync(page, 'utf8'), {})

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  tokensOf(page)
    .filter((_token, index, tokens) => tokens[index - 1]?.type === 'heading_open')
    .map(({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    )

const linksOf = (page) =>
  tokensOf(page)
    .flatMap(({ children }) => children ?? [])
    .map((token) => token.attrGet('href') ?? token.attrGet('src'))
    .filter((link) => link && !/^\w+:/.test(link))
    .map((link) => {
      const [path, anchor] = decodeURI(link).split('#')
      return { link, file: path ? join(dirname(page), path) : page, anchor }
    })

test.each(pages)('every link and anchor in %s resolves', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
  )
  expect(broken.map(({ link }) => link)).toEqual([])
})

test('the README lists every page, and every picture is on one', () => {
  const filesOf = (from) => from.flatMap(linksOf).map(({ file }) => file)
  expect(filesOf(['README.md'])).toEqual(expect.arrayContaining(inDocs('.md')))
  expect(filesOf(pages)).toEqual(expect.arrayContaining(inDocs('.png')))
})
