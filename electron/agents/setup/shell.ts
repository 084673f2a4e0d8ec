import { execFile } from 'node:child_process'

const shells = {
  posix: {
    program: 'sh',
    flags: ['-c'],
    // Double quotes, because GSD puts its gate's command inside single ones. Gemini CLI expands `$NAME` in its
    // settings before any shell sees it, so a `$` is kept apart from what follows.
    quote: (word: string) => `"${word.replace(/["\\`$]/g, '\\$&').replaceAll('$', () => '$""')}"`,
  },
  powershell: {
    program: 'powershell',
    flags: ['-NoProfile', '-Command'],
    quote: (word: string) => `'${word.replaceAll("'", "''")}'`,
  },
}

export type Shell = keyof typeof shells

export const systemShell: Shell = process.platform === 'win32' ? 'powershell' : 'posix'

export function commandLine(words: string[], shell: Shell): string {
  const line = words.map((word) => (/^[\w./:@+-]+$/.test(word) ? word : shells[shell].quote(word))).join(' ')
  return shell === 'powershell' ? `& ${line}` : line
}

/** Runs a command as the agent would. Returns what it printed, or why it failed. */
export function tryCommand(command: string, shell: Shell, input = '') {
  const { program, flags } = shells[shell]
  const options = { timeout: 20_000, windowsHide: true }
  return new Promise<{ output: string; failure?: string }>((resolve) => {
    const child = execFile(program, [...flags, command], options, (error, output, errors) => {
      const lines = errors.trim().split('\n')
      resolve({
        output: output.trim(),
        failure: error ? lines.find((line) => /error/i.test(line)) || lines[0] || error.message : undefined,
      })
    })
    child.stdin?.on('error', () => {}).end(input)
  })
}
