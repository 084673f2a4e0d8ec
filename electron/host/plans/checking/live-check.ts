import { setTimeout as sleep } from 'node:timers/promises'
import { createNanoEvents } from 'nanoevents'
import type * as Y from 'yjs'
import type { KeyedReport } from '#shared/checks/keys'
import type { Range } from '#shared/plan/text'
import type { Checked } from '#shared/protocol/plans'
import { messageOf } from '#shared/protocol/refusal'
import { pinAnchor } from '#shared/review/anchors/anchors'
import { textOf } from '#shared/review/documents'

interface Reports {
  report: KeyedReport
  /** The same plan checked with no project, when a guest is there to see it. */
  guests?: KeyedReport
}

/** A plan longer than this is checked only when typing pauses, since the next keystroke would outdate the check. */
const longPlan = 200_000
const pauseMs = 200

/** Keeps an open plan's findings fresh: one check at a time, and another if the text moved on meanwhile. */
export class LiveCheck {
  readonly events = createNanoEvents<{ checked(latest: { owner: Checked; guests?: Checked }): void }>()
  readonly #doc: Y.Doc
  readonly #check: (text: string) => Promise<Reports>
  #running = false
  #again = false
  #pausedAt = 0

  constructor(doc: Y.Doc, check: (text: string) => Promise<Reports>) {
    this.#doc = doc
    this.#check = check
    doc.on('update', () => (this.#pausedAt = textOf(doc).length > longPlan ? performance.now() + pauseMs : 0))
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
      const { report, guests } = await this.#check(text).catch(failure)
      // Offsets can become anchors only in the text that they were found in.
      if (this.#again && textOf(this.#doc).toJSON() !== text) continue
      const latest = { owner: this.#anchored(report, text), guests: guests && this.#anchored(guests, text) }
      this.events.emit('checked', latest)
    }
    this.#running = false
  }

  #anchored({ diagnostics, dimensions }: KeyedReport, text: string): Checked {
    const anchorAt = (range: Range) => pinAnchor(this.#doc, range, text)
    const findings = diagnostics.map(({ range, fix, ...rest }) => ({
      ...rest,
      anchor: anchorAt(range),
      fix: fix && {
        title: fix.title,
        changes: fix.changes.map((change) => ({ anchor: anchorAt(change), insert: change.insert })),
      },
    }))
    return { findings, dimensions }
  }
}

/** A check that could not run must not look like one that passed. */
function failure(error: unknown): Reports {
  const message = `The checks could not run: ${messageOf(error)}`
  const rule = 'check-failed'
  const range = { from: 0, to: 0 }
  return {
    report: {
      diagnostics: [{ key: rule, rule, dimension: 'schema', severity: 'blocker', message, range }],
      dimensions: [],
    },
  }
}
