import type { Source } from '#shared/checks/source'

/** A project's code in memory: a list of paths, or texts by path. Paths under `dist/` and `node_modules/` are ignored. */
export function memorySource(tree): Source {
  const texts = new Map<string, string>(
    Array.isArray(tree) ? tree.map((path) => [path, '']) : Object.entries(tree),
  )
  const isIgnored = (path) => /(?:^|\/)(?:dist|node_modules)(?:\/|$)/.test(path)
  const files = [...texts.keys()].filter((path) => !isIgnored(path)).sort()
  const kindOf = (written) => {
    const path = written.replace(/^\.\/|\/$/g, '')
    if (/^[/~]|^\.\.(?:\/|$)/.test(path)) return 'outside'
    if (texts.has(path)) return 'file'
    if (['', '.'].includes(path) || [...texts.keys()].some((file) => file.startsWith(`${path}/`)))
      return 'folder'
    return isIgnored(path) ? 'ignored' : 'missing'
  }
  const occurrences = (path, word) =>
    (texts.get(path) ?? '')
      .split('\n')
      .flatMap((text, index) =>
        [...text.matchAll(/\w+/g)]
          .filter(([each]) => each === word)
          .map((match) => ({ line: index + 1, column: match.index, role: 'unknown' })),
      )
  return {
    root: '/project',
    kindOf,
    isIgnored,
    read(path) {
      const kind = kindOf(path)
      if (kind !== 'file') return { why: kind }
      return isIgnored(path) ? { why: 'ignored' } : { text: texts.get(path) }
    },
    files: () => files,
    endingIn: (suffix) => files.filter((path) => `/${path}`.endsWith(`/${suffix}`)),
    search: (words) =>
      new Map(
        words.map((word) => [
          word,
          { files: files.filter((path) => occurrences(path, word).length), complete: true },
        ]),
      ),
    symbols: () => undefined,
    occurrences,
  }
}
