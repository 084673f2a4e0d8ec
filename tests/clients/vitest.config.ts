import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['tests/clients/*.test.ts'],
    fileParallelism: false,
    reporters: 'verbose',
    testTimeout: 150_000,
    expect: { poll: { timeout: 45_000, interval: 100 } },
  },
})
