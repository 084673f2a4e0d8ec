import { readBlocks } from '../../plan/markdown-blocks'
import { matchesIn, sentencesOf, whole } from '../prose'
import { neighbourReader } from './outline'

/** Something that the project's instructions name, with the sentence that names it. */
interface Instruction {
  name: string
  sentence: string
}

const tools =
  'npm|npx|yarn|pnpm|bun|pip|poetry|conda|jest|mocha|vitest|cypress|axios|lodash|moment|jquery|redux|webpack|tailwind|bootstrap|prisma|sequelize|enzyme|unittest|eslint|prettier'

/** A code span, a well-known tool, or a product's name. */
const name = String.raw`(?:\x60[^\x60\n]{2,60}\x60|(?:${tools})\b|[A-Z][\w.-]{1,30}\w)`
const names = String.raw`(${name}(?:(?:,? or |,? and |, |/)${name}){0,10})`

/** A ban with a condition, such as “in tests”, is left to a person. */
const unconditional = String.raw`(?= ?(?:$|[.,;:!(—–]|- |anywhere|at all|in this|(?:npm )?package|library))`

const bans = [
  String.raw`\b(?:[Nn]ever|NEVER|[Dd]o not|D[Oo] NOT|[Dd]on['’]t|must not|MUST NOT) (?:use|install|import|run|call|add):? (?:the )?${names}${unconditional}`,
  String.raw`^(?:[Aa]void(?: using)?|No|Forbidden:|Banned:) ${names}${unconditional}`,
  String.raw`\b(?:[Uu]se|[Pp]refer) ${name}[^.;]{0,40}?[ (](?:not|NOT|never|NEVER|instead of|rather than|over) ${names}${unconditional.replace('(—', '()—')}`,
  String.raw`(?:[Нн]е использ\S+) ${names}${unconditional}`,
].map((source) => new RegExp(source, 'g'))

const oneName = new RegExp(name, 'g')
const duty = /\b(?:always|must) run `([^`\n]{2,80})`/gi

/** What CLAUDE.md forbids by name, and the commands that it says must be run. */
export const projectRulesOf = neighbourReader('claude', (file) => {
  const banned: Instruction[] = []
  const required: Instruction[] = []
  for (const { head } of readBlocks(file.text))
    for (const { value } of sentencesOf(whole(head.replaceAll('**', '')))) {
      const sentence = value.trim().replace(/\s+/g, ' ')
      for (const ban of bans)
        for (const { groups } of matchesIn(whole(sentence), ban))
          for (const found of groups[0]?.match(oneName) ?? [])
            banned.push({ name: found.replace(/`|\(\)/g, ''), sentence })
      for (const { groups } of matchesIn(whole(sentence), duty))
        required.push({ name: groups[0] ?? '', sentence })
    }
  // Each is looked for in every task, so their number is bounded.
  return { banned: banned.slice(0, 100), required: required.slice(0, 100) }
})
