import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

// CommonJS starts faster than ES modules on Node, and a sandboxed preload can be nothing else.
const commonJs = { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs' } as const

export default defineConfig({
  main: {
    build: {
      target: 'node20',
      rolldownOptions: {
        input: {
          index: 'electron/main/index.ts',
          cli: 'electron/cli/index.ts',
          'detached-host': 'electron/host/detached.ts',
          'check-worker': 'electron/host/checking/worker.ts',
        },
        // gray-matter holds an `eval` for `---js` blocks. Our wrapper replaces that engine.
        checks: { eval: false },
        external: ['bufferutil', 'utf-8-validate'],
        output: commonJs,
      },
    },
  },
  preload: {
    build: { rolldownOptions: { input: { index: 'electron/preload/index.ts' }, output: commonJs } },
  },
  renderer: {
    root: 'renderer',
    plugins: [react()],
    build: { minify: true, chunkSizeWarningLimit: 2000, rolldownOptions: { input: 'renderer/index.html' } },
  },
})
