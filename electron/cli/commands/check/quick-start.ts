// Node's own modules load faster before a flag of V8 is changed.
import 'node:child_process'
import 'node:timers/promises'
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import Module, { createRequire } from 'node:module'
import { basename, dirname, join } from 'node:path'
import { deserialize, serialize, setFlagsFromString } from 'node:v8'
import { Script } from 'node:vm'
import { attempt } from '../../../project/files/disk'
import { cacheFolder } from '../../../system/code-cache'

/** V8's compiled form of each chunk of the build, by the chunk's name, which holds a hash of its text. */
type Compiled = Map<string, Uint8Array>

function save(file: string, compiled: Compiled) {
  const draft = `${file}.${process.pid}`
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(
    draft,
    serialize(new Map([...compiled].filter(([name]) => existsSync(join(__dirname, name))))),
  )
  renameSync(draft, file)
}

/** A chunk that is loaded from now on cannot `import()` anything from outside the build. */
function cacheChunks() {
  const file = join(cacheFolder(), `chunks-${process.version}`)
  const compiled =
    attempt(() => new Map(deserialize(readFileSync(file)) as Compiled)) ?? new Map<string, Uint8Array>()
  const fresh = new Map<string, Script>()
  const { extensions } = createRequire(__filename)
  const usual = extensions['.js']

  extensions['.cjs'] = (module, path): unknown => {
    if (dirname(path) !== __dirname) return usual(module, path)
    const cachedData = compiled.get(basename(path))
    const script = new Script(Module.wrap(readFileSync(path, 'utf8')), { filename: path, cachedData })
    if (!cachedData || script.cachedDataRejected) fresh.set(basename(path), script)
    const run = script.runInThisContext() as (...scope: unknown[]) => unknown
    return run(module.exports, createRequire(path), module, path, __dirname)
  }

  // V8 compiles a function when it is first called, so by the end there is most to keep.
  process.once('exit', () => {
    for (const [name, script] of fresh) compiled.set(name, script.createCachedData())
    if (fresh.size > 0) attempt(() => save(file, compiled))
  })
}

/**
 * Compiling is half of a `check`, which agents and git hooks run often. Later versions of Node cache compiled code by
 * themselves (see `cacheCompiledCode`), and may lack these flags.
 */
export function compileLessOnNode20(): void {
  if ('enableCompileCache' in Module) return
  // V8 would compile each pattern and each grammar twice: quickly at first, and then well.
  for (const flag of ['--regexp-tier-up-ticks=0', '--no-wasm-tier-up', '--no-wasm-dynamic-tiering'])
    setFlagsFromString(flag)
  cacheChunks()
}
