import { basename, dirname, join } from 'node:path'
import { realPath } from '../../project/files/disk'

/** The store knows plans by their real paths, and a plan's file or folder may be gone. */
export const onceReal = (path: string): string =>
  realPath(path) ?? (dirname(path) === path ? path : join(onceReal(dirname(path)), basename(path)))
