import Module from 'node:module'
import envPaths from 'env-paths'

/** Keeps the compiled form of whatever is loaded from now on, for the next start. Node 20 has no such cache. */
export function cacheCompiledCode(): void {
  const node = Module as { enableCompileCache?(folder: string): unknown }
  node.enableCompileCache?.(envPaths('planroom', { suffix: '' }).cache)
}
