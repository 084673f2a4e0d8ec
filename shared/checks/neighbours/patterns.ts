import { pathsIn } from '../paths'
import { whole } from '../prose'
import { neighbourReader, recordsIn, sectionNamed } from './outline'

const filesIn = (cell: string) => [...pathsIn(whole(cell))].map(({ value }) => value)

/** The existing files that each classified file is to be modelled on. A file that is its own analog has none. */
export const analogsOf = neighbourReader('patterns', (file) => {
  const analogs = new Map<string, string[]>()
  for (const cell of recordsIn(file, sectionNamed(file, /file classification/i)?.blocks)) {
    const written = cell(/analog/i)
    const [files, models] = [filesIn(cell(/file/i)), filesIn(written)]
    if (!models.length || /^\W*(?:no|none)\b|\b(?:self|itself|same file)\b/i.test(written)) continue
    for (const path of files) if (!models.some((model) => path.endsWith(model))) analogs.set(path, models)
  }
  return analogs
})
