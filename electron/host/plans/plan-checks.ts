import type { KeyedReport } from '#shared/checks/keys'
import type { Client } from '../server/client'
import { Followers } from './checking/followers'
import { LiveCheck } from './checking/live-check'
import { renewedKeys } from './checking/old-waivers'
import type { CheckThread } from './checking/thread'
import type { DiskBridge } from './disk/bridge'
import type { OpenProject } from './projects/open-project'
import type { StoredReview } from './stored-review'

interface CheckedPlan {
  id: string
  project: Pick<OpenProject, 'root' | 'settingsFor' | 'refreshSettings' | 'changed'>
  file: Pick<DiskBridge, 'doc' | 'path' | 'status' | 'events'>
  review: Pick<StoredReview, 'maps' | 'tidy' | 'onChange'>
}

/** Checks one open plan whenever its findings may have changed, and sends them to the clients that follow it. */
export class PlanChecks {
  readonly #thread: CheckThread
  readonly #plan: CheckedPlan
  readonly #followers: Followers
  readonly #live: LiveCheck

  constructor(thread: CheckThread, plan: CheckedPlan) {
    const { id, project, file, review } = plan
    this.#thread = thread
    this.#plan = plan
    this.#followers = new Followers(id)
    this.#live = new LiveCheck(file.doc, (text) => this.#run(text, this.#followers.hasGuests))

    let lastWrite = file.status.outside?.at
    this.#live.events.on('checked', (latest) => {
      this.#followers.send(latest, (key) => review.maps.waivers.has(key))
      // When the watcher reported an outside write, the plan's neighbours were checked against its earlier text.
      if (lastWrite !== (lastWrite = file.status.outside?.at)) project.changed([file.path])
    })
    file.doc.on('update', () => this.recheck())
    let wasParked = file.status.state === 'parked'
    file.events.on('status', () => {
      if (wasParked === (wasParked = file.status.state === 'parked')) return
      this.release()
      this.recheck()
    })
    review.onChange(({ level, waivers }) => {
      // Only guests' findings leave out what is waived. The owner's window does that itself.
      if (level || (waivers && this.#followers.hasGuests)) this.recheck()
    })
  }

  get followers(): Client[] {
    return this.#followers.all
  }

  /** Sends the client the findings, until the returned function is called. */
  follow(client: Client): () => void {
    const leave = this.#followers.add(client)
    this.recheck()
    return leave
  }

  recheck(): void {
    if (this.followers.length > 0) this.#live.request()
    else this.release()
  }

  /** Checks a text that the plan might come to have, such as the one that an approval would leave. */
  async check(text: string): Promise<KeyedReport> {
    this.#plan.project.refreshSettings()
    this.#thread.hurry()
    const checking = this.#run(text, false)
    this.recheck()
    return (await checking).report
  }

  /** The checking thread uses an open plan's text in place of its file. This sends it back to the file. */
  release(): void {
    const { project, file } = this.#plan
    const { path } = file
    this.#thread.tell((jobs) => jobs.release(project.root, path))
  }

  async #run(text: string, forGuests: boolean) {
    const { id, project, file, review } = this.#plan
    const parked = file.status.state === 'parked'
    const job = {
      path: file.path,
      settings: project.settingsFor(id),
      level: review.maps.view.get('level'),
      parked,
    }
    const reports = await this.#thread.run((jobs) => jobs.check(project.root, job, text, forGuests))
    if (!file.doc.isDestroyed) this.#renewWaivers(text, reports.report)
    return reports
  }

  /** Stores the waivers of 0.2.0 under today's keys, before anyone compares them with this report. */
  #renewWaivers(text: string, { diagnostics }: KeyedReport) {
    const { review } = this.#plan
    const renewed = renewedKeys(text, diagnostics, [...review.maps.waivers.values()])
    if (renewed.size === 0) return
    review.tidy(({ waivers }) => {
      for (const [old, key] of renewed) {
        const waiver = waivers.get(old)
        waivers.delete(old)
        if (waiver) waivers.set(key, { ...waiver, key })
      }
    })
  }
}
