import { readdirSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { parseSync, Visitor } from 'vite'

/** One file's import of another. Paths run from the project's root, with forward slashes. */
export interface Import {
  from: string
  to: string
}

/** Every module that a file names: in static, lazy and type imports, and in re-exports. */
function specifiersIn(file: string, source: string): string[] {
  const specifiers: string[] = []
  const note = ({ source: name }: { source: object | null }) => {
    if (name && 'value' in name && typeof name.value === 'string') specifiers.push(name.value)
  }
  new Visitor({
    ImportDeclaration: note,
    ImportExpression: note,
    ExportAllDeclaration: note,
    ExportNamedDeclaration: note,
    TSImportType: note,
  }).visit(parseSync(file, source).program)
  return specifiers
}

/** The imports between the files under these folders. Packages are left out. */
export function importsIn(root: string, folders: string[]): Import[] {
  const files = new Set(
    folders.flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((name) =>
        posix.join(folder, name.replaceAll('\\', '/')),
      ),
    ),
  )
  return [...files]
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((from) =>
      specifiersIn(from, readFileSync(join(root, from), 'utf8')).flatMap((specifier) => {
        if (!/^[.#]/.test(specifier)) return []
        const path = specifier.startsWith('#')
          ? specifier.slice(1)
          : posix.join(posix.dirname(from), specifier)
        const to = ['.ts', '.tsx', '/index.ts', ''].map((end) => path + end).find((file) => files.has(file))
        return to ? { from, to } : []
      }),
    )
}
