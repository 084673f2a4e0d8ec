import { isAbsolute, relative, sep } from 'node:path'

/** The path from the working folder, if it lies below it. */
export function pathFromHere(path: string): string | undefined {
  const near = relative(process.cwd(), path)
  return near.startsWith(`..${sep}`) || isAbsolute(near) ? undefined : near
}
