import type * as Y from 'yjs'
import type { KeyedReport } from '#shared/checks/keys'
import type { OpenedPlan } from '#shared/protocol/plans'
import { readReview, reviewMaps, textOf } from '#shared/review/documents'
import type { Review, Round } from '#shared/review/model'
import type { ProjectSettings } from '../../project/model'
import { Activity } from '../server/activity'
import { Followers } from './checking/followers'
import { LiveCheck } from './checking/live-check'
import { renewedKeys } from './checking/old-waivers'
import type { Access, Client } from '../server/client'
import { DiskBridge } from './disk/bridge'
import type { Host } from '../host'
import type { OpenProject } from './projects/open-project'
import { pinnedSettings } from './settings/pinned-settings'
import { statusForGuests } from '../sharing/beginning'
import { GuestReviews } from '../sharing/guest-reviews'
import { isRevokedApproval } from '../sharing/invites'
import { Room } from '../server/room'
import { setStanding, setUnsent, type PlanRow, type Standing } from '../store/plans'
import { StoredDoc } from '../store/stored-doc'

type ReviewMaps = ReturnType<typeof reviewMaps>

/** A plan that someone is using: its rooms, its file and its checks. */
export class OpenPlan {
  readonly id: string
  readonly project: OpenProject
  readonly file: DiskBridge
  readonly guests: GuestReviews
  readonly activity = new Activity()
  readonly #host: Host
  readonly #rooms: { text: Room; review: Room }
  readonly #review: StoredDoc
  readonly #live: LiveCheck
  readonly #followers: Followers
  readonly #releaseProject: () => void
  readonly #stopTelling: () => void

  constructor(host: Host, project: OpenProject, row: PlanRow) {
    this.id = row.id
    this.project = project
    this.#host = host
    this.#followers = new Followers(row.id)
    this.file = new DiskBridge(host.store, row.id, row.path, (source) => host.holdsPath(row.id, source))
    this.#review = new StoredDoc(host.store, row.id, 'review')
    this.#rooms = {
      text: new Room(this.doc, (update, origin) => this.#receive(update, origin)),
      review: new Room(this.#review.doc),
    }
    this.guests = new GuestReviews(host.store, row.id, { text: this.doc, review: this.#review.doc })
    this.#releaseProject = project.activity.hold()
    this.#stopTelling = host.store.events.on('notice', () =>
      this.#followers.all.forEach((client) => host.welcome(client)),
    )

    this.#live = new LiveCheck(this.doc, (text) => this.#run(text, this.#followers.hasGuests))
    this.#live.events.on('checked', (latest) =>
      this.#followers.send(latest, (key) => this.maps.waivers.has(key)),
    )
    // When the watcher reported an outside write, this plan's earlier text still stood in for its file.
    let lastWrite = this.file.status.outside?.at
    this.#live.events.on('checked', () => {
      if (lastWrite !== (lastWrite = this.file.status.outside?.at)) project.changed([this.file.path])
    })
    this.doc.on('update', () => this.recheck())
    let wasParked = this.file.status.state === 'parked'
    this.file.events.on('status', () => {
      for (const client of this.#followers.all)
        client.emit('status', { plan: this.id, status: this.statusFor(client) })
      if (wasParked !== (wasParked = this.file.status.state === 'parked')) {
        host.checks.tell((jobs) => jobs.release(project.root, this.file.path))
        this.recheck()
      }
      if (this.file.status.state !== 'saving') project.touched(this.id)
    })
    this.dropRevokedApprovals()
  }

  /** The text room's document. */
  get doc(): Y.Doc {
    return this.file.doc
  }

  get text(): string {
    return textOf(this.doc).toJSON()
  }

  get review(): Review {
    return readReview(this.#review.doc)
  }

  /** For reading single entries. Write through `changeReview`. */
  get maps(): ReviewMaps {
    return reviewMaps(this.#review.doc)
  }

  get followers(): Client[] {
    return this.#followers.all
  }

  get settings(): ProjectSettings {
    return this.project.settingsFor(this.id)
  }

  /** A plan's id is random, and is new if the store ever is, so no client can bring a stale document to a room. */
  roomNamesFor({ person }: Access): OpenedPlan['rooms'] {
    return { text: `${this.id}/text`, review: `${this.id}/${person.role === 'owner' ? 'review' : 'guests'}` }
  }

  /** The room of this name, if this access may join it. */
  roomFor(access: Access, name: string): Room | undefined {
    const names = this.roomNamesFor(access)
    if (name === names.text) return this.#rooms.text
    if (name !== names.review) return undefined
    if (access.person.role === 'owner') return this.#rooms.review
    return (access.beginnings ? this.guests.copyOf(access.person.invite) : this.guests.whole)?.room
  }

  statusFor({ access }: Client) {
    const { status } = this.file
    return access.person.role === 'owner' ? status : statusForGuests(status, access.beginnings?.[this.id])
  }

  /** Sends the client this plan's events, until the returned function is called. */
  attach(client: Client): () => void {
    const release = this.activity.hold()
    this.file.sync()
    const leave = this.#followers.add(client)
    this.recheck()
    this.project.followed(this.id)
    return () => {
      leave()
      this.project.followed(this.id)
      release()
    }
  }

  recheck(): void {
    if (this.#followers.all.length > 0) this.#live.request()
    else this.#host.checks.tell((jobs) => jobs.release(this.project.root, this.file.path))
  }

  /** Checks a text that the plan might come to have, such as the one that an approval would leave. */
  async check(text: string): Promise<KeyedReport> {
    this.project.refreshSettings()
    this.#host.checks.hurry()
    const checking = this.#run(text, false)
    this.recheck()
    return (await checking).report
  }

  /** From here until a verdict ends the review, laxer settings do not count. */
  beginReview(): void {
    const pinned = pinnedSettings(this.#host.store)
    if (!pinned.get(this.id)) pinned.set(this.id, this.project.settings.current)
  }

  /** Changes the review as one update. If it returns, the change is safe in the store; if it throws, nothing changed. */
  changeReview(change: (maps: ReviewMaps) => void): void {
    this.#commit(change, () => {
      this.beginReview()
      setUnsent(this.#host.store, this.id, true)
    })
  }

  /** Removes the approvals that came through a link that was since revoked. */
  dropRevokedApprovals(): void {
    const { store } = this.#host
    const revoked = [...this.maps.stances].filter(([, stance]) => isRevokedApproval(store, stance))
    const drop = ({ stances }: ReviewMaps) => revoked.forEach(([person]) => stances.delete(person))
    if (revoked.length > 0) store.attempt(() => this.#commit(drop, () => {}))
  }

  /** Records a verdict, with whatever else `change` does to the review, and tells those who wait for one. */
  closeRound(round: Round, change?: (maps: ReviewMaps) => void): void {
    const pinned = pinnedSettings(this.#host.store)
    this.#commit(
      (maps) => {
        change?.(maps)
        maps.rounds.set(round.id, round)
      },
      () => {
        // The agent is about to run again, and must not be able to take back what was made stricter meanwhile.
        if (round.verdict === 'revise') pinned.set(this.id, this.settings)
        else pinned.delete(this.id)
        if (round.verdict !== 'cancel') setUnsent(this.#host.store, this.id, false)
      },
    )
    this.recheck()
    this.#host.events.emit('round', this, round)
  }

  close(): void {
    this.activity.stop()
    this.#stopTelling()
    this.#rooms.text.close()
    this.#rooms.review.close()
    this.guests.close()
    this.file.close()
    this.#review.doc.destroy()
    this.#host.checks.tell((jobs) => jobs.release(this.project.root, this.file.path))
    this.#releaseProject()
  }

  #receive(update: Uint8Array, origin: unknown) {
    const { store } = this.#host
    // A client that connects sends an update too, which changes nothing.
    const typed = () => store.attempt(() => setUnsent(store, this.id, true))
    this.doc.on('update', typed)
    try {
      this.file.receive(update, origin)
    } finally {
      this.doc.off('update', typed)
    }
  }

  #commit(change: (maps: ReviewMaps) => void, alongside: () => void) {
    const [level, waivers] = [this.maps.view.get('level'), this.maps.waivers.size]
    const standing = this.#review.commit((fork) => {
      const maps = reviewMaps(fork)
      fork.transact(() => change(maps))
      const standing = standingOf(maps)
      setStanding(this.#host.store, this.id, standing)
      alongside()
      return standing
    }, this)
    this.project.touched(this.id)
    // Only guests' findings leave out what is waived. The owner's window does that itself.
    const waiverForGuests = standing.waived.length !== waivers && this.#followers.hasGuests
    if (standing.level !== level || waiverForGuests) this.recheck()
  }

  async #run(text: string, forGuests: boolean) {
    const parked = this.file.status.state === 'parked'
    const job = { path: this.file.path, settings: this.settings, level: this.maps.view.get('level'), parked }
    const reports = await this.#host.checks.run((jobs) => jobs.check(this.project.root, job, text, forGuests))
    if (!this.doc.isDestroyed) this.#renewWaivers(text, reports.report)
    return reports
  }

  /** Stores the waivers of 0.2.0 under today's keys, before anyone compares them with this report. */
  #renewWaivers(text: string, { diagnostics }: KeyedReport) {
    const renewed = renewedKeys(text, diagnostics, [...this.maps.waivers.values()])
    const rekey = ({ waivers }: ReviewMaps) => {
      for (const [old, key] of renewed) {
        const waiver = waivers.get(old)
        waivers.delete(old)
        if (waiver) waivers.set(key, { ...waiver, key })
      }
    }
    if (renewed.size > 0) this.#host.store.attempt(() => this.#commit(rekey, () => {}))
  }
}

function standingOf({ rounds, waivers, view }: ReviewMaps): Standing {
  const latest = [...rounds.values()].find(({ number }) => number === rounds.size)
  return {
    rounds: rounds.size,
    verdict: latest?.verdict,
    fileHash: latest?.fileHash,
    waived: [...waivers.keys()],
    level: view.get('level'),
  }
}
