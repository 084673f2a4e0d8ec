import { accessSync, constants, existsSync, writeFileSync } from 'node:fs'
// Loading this takes over the process's signals, so code that only reads imports `text-file` instead.
import { writeFileSync as replaceFile } from 'atomically'
import { explained } from './text-file'

export { readPlanFile } from './text-file'

/** Replaces the file in one step. Its mode, its owner and any link to it are kept. */
export function writePlanFile(path: string, source: string): void {
  explained('write', path, () => {
    // A rename needs only the folder's permission, and would replace a file that was made read-only.
    if (existsSync(path)) accessSync(path, constants.W_OK)
    // The library's own write takes a short one for success, which on a full disk would cut the plan off.
    replaceFile(path, undefined, { tmpCreated: (temporary) => writeFileSync(temporary, source) })
  })
}
