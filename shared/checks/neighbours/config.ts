import type { PhaseFacts } from '../facts'
import { neighbourReader } from './outline'

const property = (value: unknown, key: string): unknown =>
  typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined

const workflowOf = neighbourReader('config', ({ text }) => {
  try {
    return property(JSON.parse(text), 'workflow')
  } catch {
    // GSD, too, runs on its defaults when config.json is not JSON.
    return undefined
  }
})

/** A setting under `workflow` in GSD's config.json. */
export const workflowSetting = (phase: PhaseFacts | undefined, key: string) =>
  property(workflowOf(phase), key)
