import { join } from 'node:path'
import { cached } from '#shared/checks/cache'
import { messageOf } from '#shared/protocol/refusal'
import { namesOfKey, peopleOf } from '#shared/published/signers'
import { stampOf } from '../../project/files/plan-file'
import { remembered } from '../../project/files/remembered'
import { fetchedSignerLines } from '../../published/fetched'
import {
  isReadable,
  reviewFileIn,
  reviewNames,
  type ReviewFile,
  type UnreadableFile,
} from '../../published/files'
import { base64Of, gitIdentity, publicKeyOf } from '../../published/keys'
import { publishedPaths } from '../../published/places'
import { trustFrom, trustIn, withholding, type Trust } from '../../published/trust'
import { claimsUnder, type FileClaim } from '../../published/verifier'
import { lineHash, pinnedSigners } from '../plans/settings/pinned-signers'
import type { Store } from '../store/database'
import { records } from '../store/records'

/** What a project's `.planroom` holds. A file is read and verified again only when it or the signers have changed. */
export class ReviewFolder {
  readonly root: string
  trust = trustFrom(publishedPaths.signers)
  personOf = peopleOf(this.trust.signers)
  unreadable: UnreadableFile[] = []
  /** Why none of it could be read. */
  failure?: string
  readonly #store: Store
  #trustStamp?: string
  #folderStamp = ''
  /** A reading has found a change since `takeNews` was last asked. */
  #hasNews = false
  #files = new Map<string, { stamp: string; file: ReviewFile | UnreadableFile }>()
  /** What has been verified, by the text of the list that it was verified under. */
  readonly #claimers = new Map<string, (file: ReviewFile) => FileClaim>()
  #fetchedLines?: Promise<Set<string>>
  /** The keys that the owner has published with. */
  #usedKeys: string[] = []
  #ownNames: string[] = []

  constructor(store: Store, root: string) {
    this.#store = store
    this.root = root
  }

  /** Whether a signer is this host's owner: by a key that they have published with, or by git's settings. */
  isOwner(signer: string): boolean {
    return this.#ownNames.some((name) => this.personOf(name) === this.personOf(signer))
  }

  /**
   * The files as they count for one plan. While its review is under way, a line that `allowed_signers` has gained counts
   * only if it came from a remote or has the owner's own key.
   */
  async claimsFor(plan: string): Promise<FileClaim[]> {
    const trust = await this.#trustFor(plan)
    const claimOf = remembered(this.#claimers, trust.text, () => cached(claimsUnder(this.root, trust)))
    return [...this.#files.values()].flatMap(({ file }) => (isReadable(file) ? claimOf(file) : []))
  }

  /**
   * Whether it is worth reading again. A change that was read counts once more, since a file that was still being written
   * changes its folder no further, and since the reading may have been for one plan alone.
   */
  takeNews(): boolean {
    const had = this.#hasNews
    this.#hasNews = false
    return had || this.#folderStamp !== this.#stampNow()
  }

  async read(): Promise<void> {
    const { email, source } = await gitIdentity(this.root)
    const gitsKey = source && (await publicKeyOf(this.root, source).catch(() => undefined))
    const stamp = this.#stampNow()
    this.#hasNews ||= stamp !== this.#folderStamp
    this.#folderStamp = stamp
    this.failure = undefined
    this.#fetchedLines = undefined
    try {
      this.#readFiles()
    } catch (error) {
      this.failure = messageOf(error)
      this.#trustStamp = undefined
      this.#files.clear()
    }
    const files = [...this.#files.values()].map(({ file }) => file)
    this.unreadable = files.filter((file) => 'problem' in file)
    const used = records(this.#store, 'signing-key').all()
    this.#usedKeys = used.map(({ publicKey }) => base64Of(publicKey))
    const keys = [...this.#usedKeys, ...(gitsKey ? [base64Of(gitsKey.publicKey)] : [])]
    const certified = used.filter(({ publicKey }) => publicKey.includes('-cert-')).map(({ signer }) => signer)
    this.#ownNames = [email, ...certified, ...keys.flatMap((key) => namesOfKey(this.trust.signers, key))]
  }

  async #trustFor(plan: string): Promise<Trust> {
    const pinned = pinnedSigners(this.#store).get(plan)
    if (!pinned) return this.trust
    const known = new Set(pinned)
    const added = this.trust.signers.lines.filter(
      ({ text, key }) => !known.has(lineHash(text)) && !this.#usedKeys.includes(key),
    )
    if (added.length === 0) return this.trust
    const fetched = await (this.#fetchedLines ??= fetchedSignerLines(this.root))
    return withholding(
      this.trust,
      added.filter(({ text }) => !fetched.has(text.trim())),
    )
  }

  #stampNow() {
    const { reviews, signers, revoked } = publishedPaths
    return [reviews, signers, revoked].map((name) => stampOf(join(this.root, name))).join()
  }

  #readFiles() {
    const stamp = (name: string) => stampOf(join(this.root, name))
    const trustStamp = [publishedPaths.signers, publishedPaths.revoked].map(stamp).join()
    if (trustStamp !== this.#trustStamp) this.#takeTrust(trustIn(this.root), trustStamp)
    const before = this.#files
    this.#files = new Map(
      reviewNames(this.root).map((name) => {
        const [known, now] = [before.get(name), stamp(join(publishedPaths.reviews, name))]
        return [name, known?.stamp === now ? known : { stamp: now, file: reviewFileIn(this.root, name) }]
      }),
    )
  }

  #takeTrust(trust: Trust, stamp: string) {
    this.trust = trust
    this.personOf = peopleOf(trust.signers)
    this.#trustStamp = stamp
    this.#claimers.clear()
  }
}
