import { placeOf } from './read'

/** The code that one person may read. */
export interface Scope {
  root: string
  /** For a guest: the files that their invite shares. */
  only?: readonly string[]
}

/** Whether a file is really at this path. A link would share another file than the one that was named. */
export function isRealFile(root: string, path: string): boolean {
  const place = placeOf(root, path)
  return place?.kind === 'file' && place.path === path
}

/** A guest's files, without any that has since gone or become a link. The owner has no such list. */
export const sharedFiles = ({ root, only }: Scope) => only?.filter((path) => isRealFile(root, path))
