import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { setTimeout as sleep } from 'node:timers/promises'
import { chromium } from 'playwright'
import { displayEnv } from '../support/e2e'

export const clock = () => performance.timeOrigin + performance.now()

/** Starts Electron as a user does. The debugger attaches only later, so that it slows nothing that is timed. */
export async function startDesktop(box, ...args) {
  const started = clock()
  const flags = ['--remote-debugging-port=0', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])]
  const child = spawn(createRequire(import.meta.url)('electron'), [...args, ...flags], {
    env: { ...box.env, ...displayEnv() },
  })
  const exited = once(child, 'exit')
  let output = ''
  child.stderr.on('data', (text) => (output += text))
  await sleep(2000)
  const browser = await chromium.connectOverCDP(/ws:\/\/\S+/.exec(output)[0])
  const page = browser.contexts()[0].pages()[0]

  /** When the page first set this mark after `since`, by the wall clock. */
  async function marked(name, since = 0) {
    const found = await page.waitForFunction(
      ([mark, after]) =>
        performance
          .getEntriesByName(mark)
          .map(({ startTime }) => performance.timeOrigin + startTime)
          .find((at) => at > after),
      [name, since],
      { polling: 200 },
    )
    return found.jsonValue()
  }
  async function stop() {
    child.kill()
    await exited
  }
  box.onClose(stop)
  return { page, started, marked, stop, pid: child.pid }
}

const proc = (pid, file) => readFileSync(`/proc/${pid}/${file}`, 'utf8')

const family = (pid) => [
  pid,
  ...readdirSync(`/proc/${pid}/task`).flatMap((task) =>
    proc(pid, `task/${task}/children`).split(' ').filter(Boolean).flatMap(family),
  ),
]

const total = (pid, read) => family(pid).reduce((sum, each) => sum + read(each), 0)

/** Proportional set size of a process and its descendants, in MiB. Linux only, as is `cpuMs`. */
export const memory = (pid) =>
  total(pid, (each) => Number(/^Pss:\s+(\d+)/m.exec(proc(each, 'smaps_rollup'))[1]) / 1024)

export const cpuMs = (pid) =>
  total(pid, (each) => {
    const [user, system] = proc(each, 'stat').split(') ')[1].split(' ').slice(11, 13)
    return (Number(user) + Number(system)) * 10
  })
