import { onTestFinished } from 'vitest'
import { createSandbox } from './sandbox'

/** A sandbox that closes when the running test ends. */
export function sandbox() {
  const box = createSandbox()
  onTestFinished(() => box.close())
  return box
}
