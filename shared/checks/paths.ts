import { pathsIn } from '../plan/markdown/step-files'
import type { Located } from '../plan/text'

/** A path as plans write it, without quotes, `./`, a line suffix or a remark, so that two spellings compare equal. */
export function cleanPath(written: string): string {
  if (/^[\w-]+(?:[./][\w-]+)*$/.test(written)) return written
  return written
    .slice(0, 1000)
    .normalize()
    .replace(/\s[(#—–].*|（.*/s, '')
    .replace(/[`"']/g, '')
    .trim()
    .replaceAll('\\', '/')
    .replace(/\/(?:\.?\/)+/g, '/')
    .replace(/^\.\/|:\d[\d,-]*$/g, '')
}

export const cleanPaths = (paths: readonly Located[]): Located[] =>
  paths
    .map(({ value, range }) => ({ value: cleanPath(value), range }))
    .filter(({ value }) => !/^(?:|none|n\/a|-|\(.*)$/is.test(value))

export const baseName = (path: string) => path.slice(path.lastIndexOf('/') + 1)

export const stemOf = (path: string) => baseName(path).replace(/(?<=.)\..*/, '')

/** One file inside the project: not a glob, folder, placeholder, endpoint or phrase. */
export const isPlainFile = (path: string) =>
  /\.[A-Za-z][A-Za-z\d]{0,9}$/.test(path) && !/^[/~]|\.\.|[\s*?{}<>$|:,…]/.test(path)

export const isTestFile = (path: string) =>
  /(?:^|[/._-])(?:tests?|specs?|testthat|fixtures?)[/._-]/i.test(path)

/** A file in a programming language, tests and scripts included. */
export const isCodeFile = (path: string) =>
  /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|php|exs?|heex|vue|svelte|astro|[ch]|cc|[ch]pp|scala|dart|r|lua|zig|sh)$/i.test(
    path,
  )

export const isSourceFile = (path: string) =>
  isCodeFile(path) &&
  !/\.(?:sh|exs)$/.test(path) &&
  !isTestFile(path) &&
  !/(?:^|[/._-])(?:config|scripts?|examples?|migrations?)[/._-]|\.d\.ts$/i.test(path)

/** Those of a text's paths that are single files inside the project, without the `@` of a reference. */
export const plainFilesIn = ({ value, range }: Located): Located[] =>
  cleanPaths(pathsIn(value.replace(/(?<![\w/])@/g, ' ').replaceAll('\\', '/'), range.from, true)).filter(
    (path) => isPlainFile(path.value),
  )
