import { accessSync, constants } from 'node:fs'
import { delimiter, isAbsolute, join } from 'node:path'
import { attempt, isInside } from '../project/files/disk'

/** One of the user's programs, by its full path. Windows would otherwise prefer a `git.exe` in the project's folder. */
export function findProgram(name: string, root: string): string | undefined {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !isInside(join(root, 'node_modules'), folder))
    .map((folder) => join(folder, process.platform === 'win32' ? `${name}.exe` : name))
    .find((path) => attempt(() => (accessSync(path, constants.X_OK), true)))
}
