/** Replaces the timers and `Date.now` with a clock that moves only when it is told to. */
export function virtualClock() {
  const real = { setTimeout, setInterval, clearTimeout, clearInterval }
  const realNow = Date.now
  const timers = new Set()
  let now = 0
  const schedule = (repeats) => (run, ms) => {
    const timer = { run, at: now + ms, every: repeats ? ms : 0, unref: () => timer }
    timers.add(timer)
    return timer
  }
  const cancel = (timer) => void timers.delete(timer)
  Object.assign(globalThis, {
    setTimeout: schedule(false),
    setInterval: schedule(true),
    clearTimeout: cancel,
    clearInterval: cancel,
  })
  Date.now = () => now
  return {
    wait(ms) {
      const end = now + ms
      for (let next; (next = [...timers].sort((a, b) => a.at - b.at)[0]) && next.at <= end; next.run()) {
        now = next.at
        if (next.every) next.at += next.every
        else timers.delete(next)
      }
      now = end
    },
    /** As when the process dies. */
    dropTimers: () => timers.clear(),
    restore() {
      Object.assign(globalThis, real)
      Date.now = realNow
    },
  }
}
