import type { Heading } from '../../plan/model'
import type { Neighbour } from '../facts'
import { plainFilesIn } from '../paths'
import { contentWords, whole } from '../prose'
import { headingsIn, neighbourReader, recordsIn, sectionNamed } from './outline'

/** A concern, such as authentication, that several files are to handle as one existing file does. */
interface SharedPattern {
  title: string
  sources: string[]
  /** The files that “Apply to” names. */
  files: Set<string>
  /** The words of an “Apply to” such as “All controller files”, which may be roles. */
  roles: Set<string>
}

const filesIn = (cell: string) => plainFilesIn(whole(cell)).map(({ value }) => value)

/** The sub-sections of a section, each with a look-up of the text after a bold label. */
function entriesUnder(file: Neighbour, title: RegExp) {
  const parent = sectionNamed(file, title)?.heading
  const isEntry = ({ level, range }: Heading) =>
    parent && level === parent.level + 1 && range.from > parent.range.from && range.from < parent.end
  return headingsIn(file)
    .filter(isEntry)
    .map(({ title: name, range, end }) => ({
      name,
      after: (label: RegExp) => label.exec(file.text.slice(range.to, end))?.[1] ?? '',
    }))
}

export const patternsOf = neighbourReader('patterns', (file) => {
  /** The existing files that each file is to be modelled on. A file that is its own analog has none. */
  const analogs = new Map<string, string[]>()
  const roles = new Map<string, string[]>()
  const assign = (files: string[], written: string) => {
    const models = filesIn(written)
    if (!models.length || /^\W*(?:no|none)\b|\b(?:self|itself|same file)\b/i.test(written)) return
    for (const path of files) if (!models.some((model) => path.endsWith(model))) analogs.set(path, models)
  }
  for (const cell of recordsIn(file, sectionNamed(file, /file classification/i)?.blocks())) {
    const files = filesIn(cell(/file/i))
    for (const path of files) roles.set(path, contentWords(cell(/role/i)))
    assign(files, cell(/analog/i))
  }
  for (const { name, after } of entriesUnder(file, /pattern assignments/i))
    assign(
      filesIn(name).filter((path) => !roles.has(path)),
      after(/^(?:- )?\*\*Analogs?:?\*\*:?(.*)/m),
    )
  const shared = entriesUnder(file, /shared patterns/i).map(({ name, after }): SharedPattern => {
    const scope = after(/^(?:- )?\*\*Appl(?:y|ies) to:?\*\*:?(.*)/im)
    // Any further word may be a condition, which is left to a person.
    const everyOne =
      /^\s*(?:all|every|each) (?:new )?(\w+(?:(?:,| and| or|, and) \w+)*)(?: files?)?\.?\s*$/i.exec(
        scope.slice(0, 200),
      )
    return {
      title: name,
      sources: filesIn(after(/^(?:- )?\*\*Sources?:?\*\*:?(.*)/m)),
      files: new Set(filesIn(scope)),
      roles: new Set(contentWords(everyOne?.[1] ?? '')),
    }
  })
  return { analogs, roles, shared }
})
