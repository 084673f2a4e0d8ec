import { setTimeout as sleep } from 'node:timers/promises'
import type * as Y from 'yjs'
import { textOf } from '#shared/review/documents'

interface Check<Result> {
  /** How long typing must have paused before a text of this length is checked. */
  pauseMs(length: number): number
  /** Never rejects. */
  run(text: string): Promise<Result>
  /** Called while the document still has that text, since only then can offsets become anchors. */
  done(result: Result, text: string): void
}

/** Keeps an open plan's findings fresh: one check at a time, and another if the text moved on meanwhile. */
export class LiveCheck<Result> {
  readonly #doc: Y.Doc
  readonly #check: Check<Result>
  #running = false
  #again = false
  #pausedAt = 0

  constructor(doc: Y.Doc, check: Check<Result>) {
    this.#doc = doc
    this.#check = check
    doc.on('update', () => this.pause())
  }

  /** Puts off the next check as a keystroke does. */
  pause(): void {
    this.#pausedAt = performance.now() + this.#check.pauseMs(textOf(this.#doc).length)
  }

  request(): void {
    this.#again = true
    if (!this.#running) void this.#drain()
  }

  async #drain() {
    this.#running = true
    while (this.#again && !this.#doc.isDestroyed) {
      if (performance.now() < this.#pausedAt) {
        await sleep(this.#pausedAt - performance.now(), undefined, { ref: false })
        continue
      }
      this.#again = false
      const text = textOf(this.#doc).toJSON()
      const result = await this.#check.run(text)
      if (this.#doc.isDestroyed || textOf(this.#doc).toJSON() !== text) continue
      this.#check.done(result, text)
    }
    this.#running = false
  }
}
