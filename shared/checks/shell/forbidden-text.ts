import type { SyntaxNode, Word } from 'unbash'
import { equalityIn } from './lost-failures'
import { callOf, isLiteral, nodesUnder, operandsOf, optionOf, type Script } from './script'

/** Text that a script demands be absent from some files or folders. */
export interface Forbidden {
  /** Any of these fails the script. */
  texts: string[]
  paths: string[]
  wholeWords: boolean
  pattern: Word
}

/** A pattern is never run, so only plain text and alternatives of it are understood. */
function textsOf(pattern: string, { fixed, extended }: { fixed: boolean; extended: boolean }): string[] {
  if (fixed) return [pattern]
  const special = extended ? /[\\^$*[+?({]/ : /[\\^$*[]/
  return pattern
    .split(extended ? '|' : '\\|')
    .filter(
      (each, _, all) => !special.test(each.replaceAll('\\.', '')) && !(extended && all.join().includes('(')),
    )
    .map((each) => each.replaceAll('\\.', '.'))
    .filter((each) => each.length > 2)
}

function searchIn(node: SyntaxNode | undefined): Forbidden | undefined {
  const call = node?.type === 'Command' ? callOf(node) : undefined
  if (!call || !/^(?:grep|egrep|rg)$/.test(call.program)) return undefined
  const options = call.args.map(({ value }) => value).filter((value) => value.startsWith('-'))
  // Any other option inverts or narrows the search.
  if (!options.every((option) => /^-[qcnrRilsEFwe]+$/.test(option))) return undefined
  const has = (letter: string) => options.some((option) => option.includes(letter))
  const operands = operandsOf(call, /^-e$/)
  const pattern = optionOf(call, '-e')?.word ?? operands.shift()
  if (!pattern || !isLiteral(pattern)) return undefined
  const texts = textsOf(pattern.value, { fixed: has('F'), extended: has('E') || call.program !== 'grep' })
  return { texts, paths: operands.map(({ value }) => value), wholeWords: has('w'), pattern }
}

/** The search whose matches `$(grep -c …)` or `$(grep … | wc -l)` counts. */
function countedIn(word: Word) {
  const [first, ...rest] = nodesUnder(word).filter((node) => node.type === 'Command')
  return rest.every((node) => /^(?:wc|tr|true)$/.test(callOf(node).program)) ? first : undefined
}

/** The search that a node wants to find nothing. */
function negatedIn(node: SyntaxNode, source: string): SyntaxNode | undefined {
  const textOf = (each?: SyntaxNode) => (each ? source.slice(each.pos, each.end) : '')
  if (node.type === 'Pipeline') {
    const [search, judge, ...rest] = node.commands
    const negated = node.prefixes.some(({ type }) => type === 'Negation')
    const wantsZero = /^grep (?:-\w+ )*["']?\^?0\$?["']?$/.test(textOf(judge)) && !rest.length
    return (judge ? wantsZero && !negated : negated) ? search : undefined
  }
  if (node.type === 'AndOr')
    return node.commands.find(
      (_, at) =>
        node.operators[at] === '&&' && /^(?:exit 1|false|echo\W+FAIL)/.test(textOf(node.commands[at + 1])),
    )
  if (node.type === 'If')
    return /\bexit 1/.test(textOf(node.then)) ? node.clause.commands[0]?.command : undefined
  const sides = equalityIn(node)
  return sides?.[1].value === '0' ? countedIn(sides[0]) : undefined
}

/** What `! grep -q text file`, a count that must be 0, and their like forbid. */
export const forbiddenBy = ({ nodes, source }: Script): Forbidden[] =>
  nodes.flatMap((node) => searchIn(negatedIn(node, source)) ?? [])
