import { type Language, LanguageDescription } from '@codemirror/language'
import { loadable } from '../../ui/on-demand'

const catalogue = loadable(() => import('@codemirror/language-data'))

/** A file's language, by its name. A file stays plain text if it has none, or if the grammar cannot be loaded. */
export async function languageOf(path: string): Promise<Language | undefined> {
  try {
    const { languages } = await catalogue()
    const name = path.slice(path.lastIndexOf('/') + 1)
    return (await LanguageDescription.matchFilename(languages, name)?.load())?.language
  } catch {
    return undefined
  }
}
