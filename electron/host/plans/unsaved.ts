import { mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { attempt } from '../../project/files/disk'
import { textIfReadable } from '../../project/files/text-file'

/**
 * For plans whose typing the store refused as the host stopped. Each text that is not in its file either goes to the
 * temporary folder, which may be on another disk. Returns a line for each, saying where it is.
 */
export function rescueUnsaved(plans: { path: string; text: string }[]): string[] {
  return plans
    .filter(({ path, text }) => textIfReadable(path) !== text)
    .map(({ path, text }) => {
      const copy = attempt(() => {
        const file = join(mkdtempSync(join(tmpdir(), 'planroom-unsaved-')), basename(path))
        writeFileSync(file, text)
        return file
      })
      const fate = copy ? `The text is in ${copy}.` : 'They are lost, unless a window still shows them.'
      return `The latest edits of ${path} could be saved neither there nor in the data folder. ${fate}`
    })
}
