import { LanguageDescription } from '@codemirror/language'
import type { Parser } from '@lezer/common'

/** The parser for the word after a fence, such as `ts` or `python`. Its code is loaded now. */
export async function codeParser(name: string): Promise<Parser | undefined> {
  const { languages } = await import('@codemirror/language-data')
  const description =
    LanguageDescription.matchLanguageName(languages, name, false) ??
    LanguageDescription.matchFilename(languages, `file.${name}`)
  return (await description?.load())?.language.parser
}
