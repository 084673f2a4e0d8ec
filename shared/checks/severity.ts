import type { Severity } from './model'

const strictness = { off: 0, info: 1, warning: 2, blocker: 3 }

export const stricterOf = <Level extends Severity | 'off'>(first: Level, second: Level): Level =>
  strictness[second] > strictness[first] ? second : first
