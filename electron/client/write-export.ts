import { lstatSync, readFileSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { writeFileSync } from 'atomically'
import { recordName } from '#shared/export/record'
import type { ExportedFile } from '#shared/protocol/review'
import { attempt } from '../project/files/disk'
import { explained } from '../project/files/text-file'

interface ExportOptions {
  /** Asked once, before anything is written, about the files that are in the way. */
  mayReplace(paths: string[]): boolean | Promise<boolean>
  /** With it, each HTML page is written as a PDF. */
  printPdf?: (html: string) => Promise<Uint8Array>
}

/** Equal for all of a file's names and links. */
function identityOf(path: string) {
  const stats = attempt(() => statSync(path, { bigint: true }))
  return stats && `${stats.dev}:${stats.ino}`
}

function placesOf(files: ExportedFile[], out: string, pdf: boolean): (file: ExportedFile) => string {
  const count = (role: ExportedFile['role']) => files.filter((file) => file.role === role).length
  const isFolder = count('plan') > 1 || /[\\/]$/.test(out) || attempt(() => statSync(out).isDirectory())
  return ({ role, name }) => {
    if (isFolder) return resolve(out, pdf && role === 'plan' ? name.replace(/\.html$/, '.pdf') : name)
    if (role === 'plan') return resolve(out)
    return resolve(role === 'record' && count('record') === 1 ? recordName(out) : join(dirname(out), name))
  }
}

/**
 * Writes a lone plan at `out` with its companions beside it, or everything into `out` if that is a folder or there
 * are several plans. It checks every place before it writes to any, and returns the paths that it wrote.
 */
export async function writeExport(
  files: ExportedFile[],
  out: string,
  options: ExportOptions,
): Promise<string[]> {
  const { mayReplace, printPdf } = options
  const placeOf = placesOf(files, out, printPdf !== undefined)
  const targets = []
  for (const file of files) {
    const bytes = Buffer.from(file.base64, 'base64')
    const content = printPdf && file.role === 'plan' ? Buffer.from(await printPdf(bytes.toString())) : bytes
    targets.push({ path: placeOf(file), role: file.role, content })
  }

  const plans = new Set(
    [...new Set(files.flatMap(({ sources }) => sources))].flatMap((path) => [path, identityOf(path) ?? path]),
  )
  const paths = new Set<string>()
  const inTheWay = []
  for (const { path, role, content } of targets) {
    if (plans.has(identityOf(path) ?? path))
      throw new Error(`${path} is the plan itself. Export to another place.`)
    if (paths.has(path)) throw new Error(`Two files of the export would be at ${path}. Choose another name.`)
    paths.add(path)
    if (!attempt(() => lstatSync(path))) continue
    if (!attempt(() => statSync(path).isFile()))
      throw new Error(`${path} is not a file. Export to another place.`)
    // The same plan in a second format has the same companions.
    const harmless = role !== 'plan' && attempt(() => readFileSync(path).equals(content))
    if (!harmless) inTheWay.push(path)
  }
  if (inTheWay.length > 0 && !(await mayReplace(inTheWay))) return []
  for (const { path, content } of targets) explained('write', path, () => writeFileSync(path, content))
  return [...paths]
}
