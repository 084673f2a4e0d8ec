// Node's own modules load faster before a flag of V8 is changed.
import 'node:child_process'
import 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'

/** V8 would compile each pattern and each grammar twice: quickly at first, and then well. Later versions may lack these flags. */
export function compileLessOnNode20(): void {
  if (!process.versions.node.startsWith('20.')) return
  for (const flag of ['--regexp-tier-up-ticks=0', '--no-wasm-tier-up', '--no-wasm-dynamic-tiering'])
    setFlagsFromString(flag)
}
