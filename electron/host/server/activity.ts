/** Counts the reasons to stay alive, and calls back once there has been none for a while. */
export class Activity {
  #holds = 0
  #idle?: { ms: number; callback: () => void }
  #timer?: NodeJS.Timeout

  /** Returns the release, to be called once. */
  hold(): () => void {
    this.#holds++
    clearTimeout(this.#timer)
    return () => {
      this.#holds--
      this.touch()
    }
  }

  whenIdle(ms: number, callback: () => void): void {
    this.#idle = { ms, callback }
    this.touch()
  }

  /** Starts the wait again. */
  touch(): void {
    clearTimeout(this.#timer)
    if (this.#idle && this.#holds === 0) this.#timer = setTimeout(this.#idle.callback, this.#idle.ms)
  }

  stop(): void {
    this.#idle = undefined
    clearTimeout(this.#timer)
  }
}
