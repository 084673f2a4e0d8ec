import { execFile } from 'node:child_process'
import { homedir } from 'node:os'
import * as v from 'valibot'
import { preferences, type Preferences } from '#shared/protocol/plans'
import type { Person } from '#shared/review/model'
import type { Access } from './client'
import type { Store } from '../store/database'
import { records } from '../store/records'

/** The user whose host this is: their name and their preferences. */
export class Owner implements Access {
  preferences: Preferences
  #gitName: string
  readonly #store: Store
  readonly #changed: () => void

  constructor(store: Store, changed: () => void) {
    this.#store = store
    this.#changed = changed
    this.preferences = v.parse(preferences, records(store, 'preferences').get('owner') ?? {})
    const names = records(store, 'name')
    this.#gitName = names.get('git') ?? ''
    // The last known name serves until git answers, so that starting never waits for it.
    execFile('git', ['config', 'user.name'], { cwd: homedir(), windowsHide: true }, (_error, output) => {
      if (output.trim() === this.#gitName || !store.open) return
      this.#gitName = output.trim()
      changed()
      store.attempt(() => names.set('git', this.#gitName))
    })
  }

  get person(): Person {
    const name =
      this.preferences.name.trim() || this.#gitName || process.env.USER || process.env.USERNAME || 'Owner'
    return { id: 'owner', name, color: '#2f5fd0', role: 'owner' }
  }

  prefer(next: Preferences): void {
    records(this.#store, 'preferences').set('owner', next)
    this.preferences = next
    this.#changed()
  }
}
