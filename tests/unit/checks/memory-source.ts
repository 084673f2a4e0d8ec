import type { Source } from '#shared/checks/source'
import { grammarFor, loadGrammar, parserFor } from '../../../electron/source/syntax/grammars'
import { occurrencesIn, readOutline } from '../../../electron/source/syntax/outline'
import { offsetsOf } from '../../../electron/source/words'

const isIgnored = (path) => /(?:^|\/)(?:dist|node_modules)(?:\/|$)/.test(path)

/** Await this at the top of a test file, with a file name for each language whose definitions the tests need. */
export const withGrammars = (...names) => Promise.all(names.map((name) => loadGrammar(grammarFor(name))))

/** A project's code in memory: a list of paths, or texts by path. `dist/` and `node_modules/` are ignored. */
export function memorySource(tree): Source {
  const texts = new Map<string, string>(
    Array.isArray(tree) ? tree.map((path) => [path, '']) : Object.entries(tree),
  )
  const files = [...texts.keys()].filter((path) => !isIgnored(path)).sort()
  const kindOf = (written) => {
    const path = written.replace(/^\.\/|\/$/g, '')
    if (/^[/~]|^\.\.(?:\/|$)/.test(path)) return 'outside'
    if (texts.has(path)) return 'file'
    if (['', '.'].includes(path) || [...texts.keys()].some((file) => file.startsWith(`${path}/`)))
      return 'folder'
    return isIgnored(path) ? 'ignored' : 'missing'
  }
  function read(path) {
    const kind = kindOf(path)
    if (kind !== 'file') return { why: kind }
    return isIgnored(path) ? { why: 'ignored' } : { text: texts.get(path) }
  }
  function outline(path) {
    const [parser, { text }] = [parserFor(grammarFor(path)), read(path)]
    return parser && text !== undefined ? readOutline(parser, text) : undefined
  }
  const holding = (word) => files.filter((path) => !offsetsOf(texts.get(path), word).next().done)
  return {
    root: '/project',
    kindOf,
    isIgnored,
    read,
    files: () => files,
    endingIn: (suffix) => files.filter((path) => `/${path}`.endsWith(`/${suffix}`)),
    search: (words) => new Map(words.map((word) => [word, { files: holding(word), complete: true }])),
    symbols: (path) => outline(path)?.symbols,
    occurrences: (path, word) => occurrencesIn(read(path).text ?? '', word, () => outline(path)),
  }
}
