import { matchesIn, whole } from '../prose'

/** Something that a neighbour rules out by name, with the sentence that does so. */
export interface Rejection {
  name: string
  sentence: string
}

const managers = ['npm', 'yarn', 'pnpm', 'bun']

const tools = `${managers.join('|')}|npx|pip|poetry|conda|jest|mocha|vitest|cypress|axios|lodash|moment|jquery|redux|webpack|tailwind|bootstrap|prisma|sequelize|enzyme|unittest|eslint|prettier`

/** A code span, an identifier, a well-known tool, or a product's name. */
const name = String.raw`(?:\x60[^\x60\n]{2,60}\x60|[a-z]{1,20}[A-Z.][\w.]{0,30}\w|(?:${tools})\b|[A-Z][\w.-]{1,30}\w)`
const names = String.raw`(${name}(?:(?:,? or |,? and |, |/)${name}){0,10})`

/** A ban with a condition, such as “in tests”, is left to a person. */
const unconditional = String.raw`(?= ?(?:$|[,;:!()—–]|\.(?!\w)|- |anywhere|at all|in (?:this|production|committed|new code|the (?:codebase|project|repo))|(?:npm )?package|library))`

const never = String.raw`\b(?:[Nn]ever|NEVER|[Dd]o not|D[Oo] NOT|[Dd]on['’]t|must not|MUST NOT) (?:use|install|import|run|call|add):? (?:the )?`
const contrast = String.raw`(?:(?:,| [—–-]) (?:not|NOT|never|NEVER)|\((?:not|NOT)|[ (](?:instead of|rather than))`

const bans = [
  String.raw`${never}${names}${unconditional}`,
  String.raw`(?:^(?:[Aa]void(?: using)?|No|NO|Forbidden:|Banned:)|(?<=^No [^.;]{1,80}), no) ${names}${unconditional}`,
  String.raw`^${names} (?:is|are) (?:forbidden|banned|prohibited|not allowed)${unconditional}`,
  String.raw`\b(?:[Uu]se|[Pp]refer) ${name}[^.;]{0,40}?[ (](?:not|NOT|never|NEVER|instead of|rather than|over) ${names}${unconditional}`,
  String.raw`[Нн]е использ\S+ ${names}${unconditional}`,
].map((source) => new RegExp(source, 'g'))

/** A decision is about one matter, so what it turns down needs no further condition, nor a proper name. */
const choices = [
  String.raw`^[^.;]{1,60}(?:, | \()no (?!\x60)${names}(?=\)|\.?$)`,
  String.raw`^${never}${names}(?= (?:for|to) )`,
  String.raw`^(?:(?:[^\s.;]{1,30} ){0,3}[Uu]se [^.;]{1,60}?|[^\s.;]{1,30}(?: [^\s.;]{1,30}){0,2} ?)${contrast} (?:an? |the )?(${name}|[a-z]{4,20}(?: [a-z]{3,20})?)(?=\)|\.?$)`,
].map((source) => new RegExp(source, 'g'))

const oneName = new RegExp(name, 'g')
const onlyNames = new RegExp(`^${names}${unconditional}`, 'g')

const onlyManager = new RegExp(
  String.raw`\b(?:[Oo]nly use|[Uu]se only|[Aa]lways use) \x60?(${managers.join('|')})\x60?${unconditional}|\b(${managers.join('|')})\x60? (?:only|exclusively)${unconditional}|^[Uu]se \x60?(${managers.join('|')})\x60? for (?:all |everything|package manag)`,
)

function namedBy(patterns: RegExp[], sentence: string): Rejection[] {
  return patterns
    .flatMap((pattern) => [...matchesIn(whole(sentence), pattern)])
    .flatMap(({ groups: [list = ''] }) => list.match(oneName) ?? [list])
    .map((written) => ({ name: written.replaceAll('`', ''), sentence }))
    .filter((rejection) => /[^\s()-]/.test(rejection.name))
}

/** What a sentence forbids outright. Asking for one package manager rules out the others. */
export function bannedBy(sentence: string): Rejection[] {
  if (
    !/no|never|n['’]t|avoid|forbid|ban|prohib|instead|rather|over|only|always|exclus|^use|исполь/i.test(
      sentence,
    )
  )
    return []
  const chosen = onlyManager.exec(sentence)?.slice(1).find(Boolean)
  const others = managers
    .filter((manager) => chosen && manager !== chosen)
    .map((other) => ({ name: other, sentence }))
  return [...namedBy(bans, sentence), ...others]
}

/** What an item in a list of forbidden things names. */
export const listedBy = (sentence: string) => namedBy([onlyNames], sentence)

/** What a sentence of a decision turns down. */
export const turnedDownBy = (sentence: string) =>
  /\b(?:no|not|never|avoid|instead|rather|over)\b|n['’]t|исполь/i.test(sentence)
    ? namedBy([...bans, ...choices], sentence)
    : []

export const eachOnce = <Item extends Rejection>(rejections: Item[]) => [
  ...new Map(rejections.map((rejection) => [rejection.name.toLowerCase(), rejection])).values(),
]
