import { printable } from './printable'

/** Tells of a project's mistaken settings and unreadable folders, as the window does. */
export function reportProblems(problems: string[]): void {
  for (const problem of problems) console.error(`planroom: ${printable(problem)}`)
}
