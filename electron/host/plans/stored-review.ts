import { createNanoEvents } from 'nanoevents'
import type * as Y from 'yjs'
import { reviewMaps } from '#shared/review/documents'
import type { Round } from '#shared/review/model'
import type { ProjectSettings } from '../../project/model'
import type { Store } from '../store/database'
import { setStanding, setUnsent, type Standing } from '../store/plans'
import { StoredDoc } from '../store/stored-doc'
import { rememberWorktree } from './projects/sharing-worktrees'
import { pinnedSettings } from './settings/pinned-settings'
import { pinnedSigners, signerLinesIn } from './settings/pinned-signers'

export type ReviewMaps = ReturnType<typeof reviewMaps>

export type ReviewChange = (maps: ReviewMaps) => void

/** A plan's review document. Each change is stored in one transaction with what follows from it, or not made at all. */
export class StoredReview {
  readonly #store: Store
  readonly #plan: string
  readonly #root: string
  readonly #stored: StoredDoc
  readonly #events = createNanoEvents<{ change(changed: { level: boolean; waivers: boolean }): void }>()

  constructor(store: Store, plan: string, root: string) {
    this.#store = store
    this.#root = root
    this.#plan = plan
    this.#stored = new StoredDoc(store, plan, 'review')
  }

  get doc(): Y.Doc {
    return this.#stored.doc
  }

  get maps(): ReviewMaps {
    return reviewMaps(this.doc)
  }

  /** After each change, with whether it changed the step level or the number of waivers. */
  onChange(listener: (changed: { level: boolean; waivers: boolean }) => void): void {
    this.#events.on('change', listener)
  }

  /** Pins the project's settings and signers, unless the review has begun already. */
  begin(settings: ProjectSettings): void {
    if (!pinnedSettings(this.#store).get(this.#plan)) this.#pin(settings)
  }

  /** A person's change. It begins the review, and is unsent until a verdict carries it. */
  change(change: ReviewChange, settings: ProjectSettings): void {
    this.#commit(change, () => {
      this.begin(settings)
      setUnsent(this.#store, this.#plan, true)
    })
  }

  /** The host's own upkeep, which begins no review and is skipped if the store cannot take it. */
  tidy(change: ReviewChange): void {
    this.#store.attempt(() => this.#commit(change))
  }

  /** `settings` are those that counted in this round. */
  closeRound(round: Round, settings: ProjectSettings, change?: ReviewChange): void {
    this.#commit(
      (maps) => {
        change?.(maps)
        maps.rounds.set(round.id, round)
      },
      () => {
        // The agent is about to run again, and must not be able to take back what was made stricter meanwhile.
        if (round.verdict === 'revise') this.#pin(settings)
        else for (const pinned of [pinnedSettings, pinnedSigners]) pinned(this.#store).delete(this.#plan)
        if (round.verdict !== 'cancel') setUnsent(this.#store, this.#plan, false)
        rememberWorktree(this.#store, this.#root)
      },
    )
  }

  #pin(settings: ProjectSettings) {
    const signers = pinnedSigners(this.#store)
    if (!signers.get(this.#plan)) signers.set(this.#plan, signerLinesIn(this.#root))
    pinnedSettings(this.#store).set(this.#plan, settings)
  }

  #commit(change: ReviewChange, alongside?: () => void) {
    const [level, waivers] = [this.maps.view.get('level'), this.maps.waivers.size]
    const standing = this.#stored.commit((fork) => {
      const maps = reviewMaps(fork)
      fork.transact(() => change(maps))
      const standing = standingOf(maps)
      setStanding(this.#store, this.#plan, standing)
      alongside?.()
      return standing
    }, this)
    this.#events.emit('change', {
      level: standing.level !== level,
      waivers: standing.waived.length !== waivers,
    })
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
