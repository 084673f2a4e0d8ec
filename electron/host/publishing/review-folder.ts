import { join } from 'node:path'
import { messageOf } from '#shared/protocol/refusal'
import { namesOfKey, peopleOf } from '#shared/published/signers'
import { stampOf } from '../../project/files/plan-file'
import { isReadable, reviewFileIn, reviewNames, type UnreadableFile } from '../../published/files'
import { base64Of, gitIdentity, publicKeyOf } from '../../published/keys'
import { publishedPaths } from '../../published/places'
import { trustFrom, trustIn, type Trust } from '../../published/trust'
import { claimsUnder, type FileClaim } from '../../published/verifier'
import type { Store } from '../store/database'
import { records } from '../store/records'

/** What a project's `.planroom` holds. A file is read and verified again only when it or the signers have changed. */
export class ReviewFolder {
  readonly root: string
  trust = trustFrom(publishedPaths.signers)
  personOf = peopleOf(this.trust.signers)
  claims: FileClaim[] = []
  unreadable: UnreadableFile[] = []
  /** Why none of it could be read. */
  failure?: string
  readonly #store: Store
  #trustStamp?: string
  #folderStamp = ''
  /** A reading has found a change since `takeNews` was last asked. */
  #hasNews = false
  #files = new Map<string, { stamp: string; file: FileClaim | UnreadableFile }>()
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
    try {
      this.#readFiles()
    } catch (error) {
      this.failure = messageOf(error)
      this.#trustStamp = undefined
      this.#files.clear()
    }
    const files = [...this.#files.values()].map(({ file }) => file)
    this.claims = files.filter((file) => 'header' in file)
    this.unreadable = files.filter((file): file is UnreadableFile => !('header' in file))
    const used = records(this.#store, 'signing-key').all()
    const keys = [...used, ...(gitsKey ? [gitsKey] : [])].map(({ publicKey }) => base64Of(publicKey))
    const certified = used.filter(({ publicKey }) => publicKey.includes('-cert-')).map(({ signer }) => signer)
    this.#ownNames = [email, ...certified, ...keys.flatMap((key) => namesOfKey(this.trust.signers, key))]
  }

  #stampNow() {
    const { reviews, signers, revoked } = publishedPaths
    return [reviews, signers, revoked].map((name) => stampOf(join(this.root, name))).join()
  }

  #readFiles() {
    const stamp = (name: string) => stampOf(join(this.root, name))
    const trustStamp = [publishedPaths.signers, publishedPaths.revoked].map(stamp).join()
    if (trustStamp !== this.#trustStamp) this.#takeTrust(trustIn(this.root), trustStamp)
    const claimOf = claimsUnder(this.root, this.trust)
    const before = this.#files
    this.#files = new Map(
      reviewNames(this.root).map((name) => {
        const [known, now] = [before.get(name), stamp(join(publishedPaths.reviews, name))]
        if (known?.stamp === now) return [name, known]
        const file = reviewFileIn(this.root, name)
        return [name, { stamp: now, file: isReadable(file) ? claimOf(file) : file }]
      }),
    )
  }

  #takeTrust(trust: Trust, stamp: string) {
    this.trust = trust
    this.personOf = peopleOf(trust.signers)
    this.#trustStamp = stamp
    this.#files.clear()
  }
}
