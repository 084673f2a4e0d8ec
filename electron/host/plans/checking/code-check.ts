import type * as Y from 'yjs'
import type { KeyedReport } from '#shared/checks/keys'
import { messageOf } from '#shared/protocol/refusal'
import { anchored, type Anchored } from './anchored'
import type { CheckJob } from './job'
import { LiveCheck } from './live-check'
import type { CodeThread } from './thread'

/** A half-typed name is not worth a search of the project. */
const pauseMs = 250
const shortestWatchMs = 1000
/** The pause between two looks at the disk is this many times the look. */
const watchFactor = 200

interface CheckedPlan {
  doc: Y.Doc
  root: string
  job(): CheckJob
  /** The files of each invite that shares code, and that a guest now follows the plan by. */
  invites(): [id: string, files: readonly string[]][]
  /** A report on the present text is in. Clients are to be told once `latest` is set. */
  reported(text: string, report: KeyedReport): void
  checked(): void
  /** Something that the findings were taken from has changed on disk. */
  codeChanged(): void
}

/** Checks one open plan against the code when typing pauses, and notices when that code changes. */
export class CodeCheck {
  /** Its anchors keep the findings in place while the text moves on. */
  latest?: { text: string; failed: boolean; owner: Anchored; byInvite: Map<string, Anchored> }
  readonly #thread: CodeThread
  readonly #plan: CheckedPlan
  readonly #live: LiveCheck<Awaited<ReturnType<CodeCheck['run']>>>
  #wanted = false
  #timer?: NodeJS.Timeout

  constructor(thread: CodeThread, plan: CheckedPlan) {
    const { doc } = plan
    this.#thread = thread
    this.#plan = plan
    this.#live = new LiveCheck(doc, {
      pauseMs: () => pauseMs,
      run: (text) => this.run(text, plan.invites()),
      done: ({ report, guests, version }, text) => {
        if (!this.#wanted) return
        const byInvite = new Map(guests.map(([id, each]) => [id, anchored(doc, text, each)]))
        this.latest = { text, failed: !!report.codeUnchecked, owner: anchored(doc, text, report), byInvite }
        plan.checked()
        if (version) this.#watch(version, shortestWatchMs)
      },
    })
  }

  request(): void {
    this.#wanted = true
    this.#live.request()
  }

  /** Nobody follows the plan, or the project has no code. */
  stop(): void {
    this.#wanted = false
    this.latest = undefined
    clearTimeout(this.#timer)
  }

  /** A check that could not run says so, and does not block: the code's findings never do. */
  async run(text: string, invites: ReturnType<CheckedPlan['invites']> = []) {
    const { root, doc } = this.#plan
    try {
      const job = this.#plan.job()
      const result = await this.#thread.run((jobs) => jobs.check(root, job, text, invites))
      if (!doc.isDestroyed) this.#plan.reported(text, result.report)
      return result
    } catch (error) {
      const reason = `The checks against the code could not run: ${messageOf(error)}`
      const report: KeyedReport = {
        diagnostics: [],
        dimensions: [{ dimension: 'code', outcome: 'skipped', reason }],
        codeUnchecked: true,
      }
      return { report, guests: [], version: 0 }
    }
  }

  #watch(version: number, afterMs: number) {
    clearTimeout(this.#timer)
    const look = async () => {
      const start = performance.now()
      const now = await this.#thread.run((jobs) => jobs.version(this.#plan.root)).catch(() => undefined)
      if (this.#timer !== timer || !this.#wanted) return
      if (now !== version) return this.#plan.codeChanged()
      this.#watch(
        version,
        Math.min(10_000, Math.max(shortestWatchMs, (performance.now() - start) * watchFactor)),
      )
    }
    const timer = (this.#timer = setTimeout(() => void look(), afterMs).unref())
  }
}
