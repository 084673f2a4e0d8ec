import { spawn } from 'node:child_process'
import { sep } from 'node:path'
import { repositoryOf } from './ignoring'
import { largestFile } from './read'

interface Output {
  /** Cut at any point, unless `complete`. */
  text: string
  complete: boolean
}

interface Run {
  /** The patterns, one a line. */
  input?: string
  /** Output past this many bytes ends the run. */
  most?: number
}

const timeLimitMs = 20_000

/** These leave out what `ignoreTest` does, and nothing else. Links, pipes and devices are skipped by default. */
const walking = (root: string) => [
  '--no-config',
  '--hidden',
  '--no-ignore-dot',
  '--no-ignore-global',
  ...(repositoryOf(root) ? [] : ['--no-require-git', '--no-ignore-parent']),
  '--glob=!.git',
  '--glob=!node_modules',
  '--null',
  '--no-messages',
  '--no-ignore-messages',
  '--path-separator=/',
]

async function ripgrep(root: string, args: string[], { input, most = 2 ** 27 }: Run = {}): Promise<Output> {
  const { rgPath } = await import('@vscode/ripgrep')
  // A program cannot run from inside the packaged app's archive.
  const program = rgPath.replace(`app.asar${sep}`, `app.asar.unpacked${sep}`)
  const child = spawn(program, [...walking(root), ...args, '.'], {
    cwd: root,
    stdio: ['pipe', 'pipe', 'ignore'],
    timeout: timeLimitMs,
    windowsHide: true,
  })
  const chunks: Buffer[] = []
  let bytes = 0
  child.stdout.on('data', (chunk: Buffer) => {
    chunks.push(chunk)
    if ((bytes += chunk.length) > most) child.kill()
  })
  child.stdin.on('error', () => {}).end(input)
  return new Promise((resolve, reject) => {
    child.on('error', reject)
    // 1 means no match. 2 means that a file or folder could not be read, and that the rest was.
    child.on('close', (code) => resolve({ text: Buffer.concat(chunks).toString(), complete: code !== null }))
  })
}

/** Every file that git does not ignore, sorted. */
export async function listFiles(root: string): Promise<string[]> {
  const { text, complete } = await ripgrep(root, ['--files'])
  if (!complete) throw new Error('The project has too many files to list.')
  return text.slice(2, -1).split('\0./').filter(Boolean).sort()
}

const searching = ['--heading', `--max-filesize=${largestFile}`, '--fixed-strings', '--file=-']

/** With `--heading`, each file is `./path`, a NUL, its lines, and an empty line. */
function* byFile(text: string): Generator<{ path: string; lines: string[] }> {
  for (let from = 0, nul; (nul = text.indexOf('\0', from)) !== -1;) {
    const end = text.indexOf('\n\n', nul)
    const lines = text.slice(nul + 1, end === -1 ? text.lastIndexOf('\n') : end)
    yield { path: text.slice(from + 2, nul), lines: lines ? lines.split('\n') : [] }
    from = end === -1 ? text.length : end + 2
  }
}

/** The files that hold each name as a whole word. A name is made of letters, digits and `_`, so no two can overlap. */
export async function findNames(root: string, names: string[]) {
  const flags = [...searching, '--word-regexp', '--only-matching', '--no-line-number']
  const { text, complete } = await ripgrep(root, flags, { input: names.join('\n') })
  const files = new Map(names.map((name): [string, string[]] => [name, []]))
  for (const { path, lines } of byFile(text)) for (const name of new Set(lines)) files.get(name)?.push(path)
  return { files, complete }
}

export interface TextMatch {
  path: string
  line: number
  text: string
}

/** The lines that hold a text, by path. Case matters only if the text has a capital. */
export async function findText(root: string, query: string) {
  const flags = [...searching, '--smart-case', '--line-number', '--max-columns=300', '--max-columns-preview']
  const { text, complete } = await ripgrep(root, flags, { input: query, most: 2 ** 20 })
  const matches = [...byFile(text)]
    .sort((a, b) => (a.path < b.path ? -1 : 1))
    .flatMap(({ path, lines }) =>
      lines.flatMap((line): TextMatch | [] => {
        const [, number, rest = ''] = /^(\d+):([^\r]*)/.exec(line) ?? []
        return number ? { path, line: Number(number), text: rest } : []
      }),
    )
  return { matches, complete }
}
