import { resolve } from 'node:path'
import { withHost } from '../../client/connect'
import { printable, printableDocument } from '../terminal/printable'

export async function run(phase: string, { format }: { format: 'reviews' | 'issues' }): Promise<number> {
  const { text, file } = await withHost((host) => host.send('gsd.feedback', { path: resolve(phase), format }))
  if (file) console.log(`Wrote ${printable(file)}. Have GSD plan the phase again with --reviews.`)
  else process.stdout.write(printableDocument(text))
  return 0
}
