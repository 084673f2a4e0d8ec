import { createInterface } from 'node:readline'

/** Only a person at a terminal can answer. Elsewhere the answer is empty. */
export async function answerTo(question: string): Promise<string> {
  if (!process.stdin.isTTY) return ''
  process.stdout.write(`${question} `)
  const lines = createInterface(process.stdin)
  try {
    for await (const line of lines) return line.trim()
    return ''
  } finally {
    // Otherwise it would go on reading, and take the passphrase that a later program asks for.
    lines.close()
  }
}

export const confirmed = async (question: string) => /^y(?:es)?$/i.test(await answerTo(`${question} [y/N]`))
