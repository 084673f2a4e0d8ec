import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, parse as parsePath, resolve } from 'node:path'
import { promisify } from 'node:util'
import { parse } from 'shell-quote'
import which from 'which'

type Place = (file: string, line: number) => string[]

const goTo: Place = (file, line) => ['--goto', `${file}:${line}`]
const suffixed: Place = (file, line) => [`${file}:${line}`]

/** Editors that are looked for on the PATH, and how each is told a line. */
const knownEditors = new Map<string, Place>([
  ['code', goTo],
  ['cursor', goTo],
  ['codium', goTo],
  ['zed', suffixed],
  ['subl', suffixed],
])

/** With no terminal, these would wait unseen. */
const needsTerminal =
  /^(?:n?vim?|vim\.\w+|nano|pico|micro|hx|helix|kak|joe|mg|ed|ex|editor|sensible-editor)$/i

/** A batch file hands its arguments to a shell, where a file's name could be a command. */
function programCalled(name: string) {
  const found = which.sync(name, { nothrow: true })
  if (!found || !/\.(?:cmd|bat)$/i.test(found)) return found
  const beside = join(found, '../..', `${parsePath(found).name}.exe`)
  return existsSync(beside) ? beside : null
}

function wordsOf(setting = '') {
  if (existsSync(setting)) return [setting]
  const words = parse(setting, process.env, { escape: process.platform === 'win32' ? '^' : '\\' })
  return words.every((word) => typeof word === 'string') ? words : []
}

/** `VISUAL` may well be `planroom edit`. */
const isUsable = (words: string[]) =>
  !needsTerminal.test(parsePath(words[0] ?? '').name) &&
  !words.some((word) => /^(?:-nw|-t|--tty|edit)$/.test(word) || parsePath(word).name === 'planroom')

/** The system's editor for plain text. What it has for this file's own type may be a shell, or Planroom. */
async function systemEditor(): Promise<string[]> {
  if (process.platform === 'darwin') return ['/usr/bin/open', '-t']
  if (process.platform === 'win32') return [join(process.env.SystemRoot ?? 'C:\\Windows', 'notepad.exe')]
  const entry = await promisify(execFile)('xdg-mime', ['query', 'default', 'text/plain']).then(
    ({ stdout }) => stdout.trim(),
    () => '',
  )
  return entry && !/planroom/i.test(entry) ? ['gtk-launch', entry] : []
}

function commandFor([name, ...flags]: string[], file: string, line: number) {
  const program = name && programCalled(name)
  if (!program) return undefined
  const place = knownEditors.get(parsePath(name).name.toLowerCase())
  return { program, args: [...flags, ...(place?.(file, line) ?? [file])] }
}

/** Gives a file to a text editor, as an argument and through no shell. */
export async function openInEditor(path: string, line = 1): Promise<void> {
  const file = resolve(path)
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new Error(`There is no file at ${file}.`)
  const chosen = [process.env.VISUAL, process.env.EDITOR].map((setting) => wordsOf(setting)).filter(isUsable)
  const command =
    [...chosen, ...[...knownEditors.keys()].map((name) => [name])]
      .map((words) => commandFor(words, file, line))
      .find(Boolean) ?? commandFor(await systemEditor(), file, line)
  if (!command)
    throw new Error(
      'No text editor was found. Set VISUAL to one that opens a window, and start Planroom again.',
    )
  const editor = spawn(command.program, command.args, { cwd: homedir(), detached: true, stdio: 'ignore' })
  editor.unref()
  await once(editor, 'spawn')
}
