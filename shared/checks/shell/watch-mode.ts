import type { Located } from '../../plan/text'
import { callsIn, scriptOf, type Call } from './script'

function watchIn({ program, name, args, node }: Call) {
  // A search only looks for the option, and the others end by themselves.
  if (/^(?:gh|grep|rg)$/.test(program) || node.name?.value === 'timeout') return undefined
  if (program === 'nodemon') return name
  if (/^(?:vitest|cargo)$/.test(program) && args[0]?.value === 'watch' && name)
    return { pos: name.pos, end: args[0].end }
  return args.find(
    ({ text }, at) =>
      /^(?:--watch(?:All)?(?:=true)?|test[:.]watch)$/.test(text) && args[at + 1]?.value !== 'false',
  )
}

/** The words that put a command in watch mode, in which it never exits. */
export function watchModeIn(command: Located): Located | undefined {
  const script = /watch|nodemon/.test(command.value) ? scriptOf(command) : undefined
  const words = script && callsIn(script.nodes).map(watchIn).find(Boolean)
  return words && { value: script.source.slice(words.pos, words.end), range: script.rangeOf(words) }
}
