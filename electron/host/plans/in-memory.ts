import { setFlagsFromString } from 'node:v8'
import type { Activity } from '../server/activity'

/** How long a plan or project stays in memory once nobody uses it. */
const lingerMs = 30_000
/** With more than this many in memory, a further one stays only long enough for a command's next step. */
const crowd = 16
const crowdedLingerMs = 1000

/** Plans or projects by key, each of which is closed once it has been idle for a while. */
export class InMemory<Item extends { activity: Activity; close(): void }> {
  readonly #items = new Map<string, Item>()

  get all(): Item[] {
    return [...this.#items.values()]
  }

  /** Does not count as a use. */
  peek(key: string): Item | undefined {
    return this.#items.get(key)
  }

  use(key: string): Item | undefined {
    const item = this.#items.get(key)
    item?.activity.touch()
    return item
  }

  add(key: string, item: Item): Item {
    this.#items.set(key, item)
    // V8 would let each thread's heap grow to four times what is in use. Collecting sooner costs time, so only a crowd asks for it.
    if (this.#items.size === crowd) setFlagsFromString('--heap-growing-percent=40')
    item.activity.whenIdle(this.#items.size > crowd ? crowdedLingerMs : lingerMs, () => this.close(key))
    return item
  }

  close(key: string): void {
    const item = this.#items.get(key)
    this.#items.delete(key)
    item?.close()
  }

  closeAll(): void {
    for (const key of this.#items.keys()) this.close(key)
  }
}
