import { createInterface } from 'node:readline'

/** Only a person at a terminal can say yes. */
export async function confirmed(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false
  process.stdout.write(`${question} [y/N] `)
  for await (const line of createInterface(process.stdin)) return /^y(?:es)?$/i.test(line.trim())
  return false
}
