import { statSync } from 'node:fs'
import { attempt } from '../../../project/files/disk'
import type { FileSnapshot } from './plan-on-disk'

const quietMs = 30
const doubtMs = 1000

/** The file is empty, or is the `known` text cut off in the middle of a line. */
const isPlainlyUnfinished = (source: string, known: string) =>
  source === '' ||
  (known.length > source.length &&
    known.startsWith(source) &&
    !/[\r\n]/.test(known.slice(source.length - 1, source.length + 1)))

/** The file ends differently than before, and is shorter, stops where the old text went on, or has lost its final newline. */
function mayBeUnfinished(source: string, known: string) {
  const tail = source.slice(-60)
  if (known.endsWith(tail)) return false
  return (
    source.length < known.length || known.includes(tail) || (known.endsWith('\n') && !source.endsWith('\n'))
  )
}

/** Tells a finished write from one in progress, by how the file looks and for how long it has looked so. */
export class Settling {
  #stamp?: string
  #since = 0

  /** How long to wait before believing what was seen. With `urgent`, the caller knows that the writer has finished. */
  remaining(path: string, snapshot: FileSnapshot, known: string, urgent: boolean): number {
    if (snapshot.stamp !== this.#stamp) {
      this.#stamp = snapshot.stamp
      // The file's own time spares the wait after an old change. Its clock may be ahead of ours.
      this.#since = Math.min(Date.now(), attempt(() => statSync(path).ctimeMs) ?? Infinity)
    }
    return Math.max(0, this.#since + patience(snapshot, known, urgent) - Math.max(Date.now(), this.#since))
  }
}

function patience(snapshot: FileSnapshot, known: string, urgent: boolean) {
  if (snapshot.kind !== 'text') return urgent ? 0 : doubtMs
  if (isPlainlyUnfinished(snapshot.source, known)) return doubtMs
  if (urgent || snapshot.source === known) return 0
  return mayBeUnfinished(snapshot.source, known) ? doubtMs : quietMs
}
