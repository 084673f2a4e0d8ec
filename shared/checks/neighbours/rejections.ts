import type { Rejection } from '../gsd/usage'
import { matchesIn, whole } from '../prose'

const managers = ['npm', 'yarn', 'pnpm', 'bun']

const tools = `${managers.join('|')}|npx|pip|poetry|conda|jest|mocha|vitest|cypress|axios|lodash|moment|jquery|redux|webpack|tailwind|bootstrap|prisma|sequelize|enzyme|unittest|eslint|prettier`

/** A code span, an identifier, a well-known tool, or a product's name. */
const name = String.raw`(?:\x60[^\x60\n]{2,60}\x60|[a-z]{1,20}[A-Z.][\w.]{0,30}\w|(?:${tools})\b|[A-Z][\w.-]{1,30}\w)`
const names = new RegExp(`${name}(?:(?:,? or |,? and |, |/)${name}){0,10}`, 'y')

/** A ban with a condition, such as “in tests”, is left to a person. */
const unconditional = String.raw`(?= ?(?:$|[,;:!()—–]|\.(?!\w)|- |anywhere|at all|in (?:this|production|committed|new code|the (?:codebase|project|repo))|(?:npm )?package|library))`

const outright = new RegExp(unconditional, 'y')

/** A way to rule something out: the words that lead up to its name, and what must follow that. */
type Form = [lead: RegExp, ending: RegExp]

const never =
  /\b(?:[Nn]ever|NEVER|[Dd]o not|D[Oo] NOT|[Dd]on['’]t|must not|MUST NOT) (?:use|install|import|run|call|add):? (?:the )?|[Нн]е использ\S+ /g

const bans: Form[] = [
  [never, outright],
  [/^(?:[Aa]void(?: using)?|No|NO|Forbidden:|Banned:) |, no (?<=^No [^.;]{1,90})/g, outright],
  [
    /^(?=.{2,200} (?:forbidden|banned|prohibited|not allowed))/g,
    / (?:is|are) (?:forbidden|banned|prohibited|not allowed)(?:$|[.,;:!]| [(—–])/y,
  ],
  [
    /\b(?:[Uu]se|[Pp]refer) (?:[^.;]|\.\w){1,80}?[ (](?:not|NOT|never|NEVER|instead of|rather than|over) /g,
    outright,
  ],
]

const contrast =
  /^(?:(?:[^\s.;]{1,30} ){0,3}[Uu]se (?:[^.;]|\.\w){1,60}?|[^\s.;]{1,30}(?: [^\s.;]{1,30}){0,2} ?)(?:(?:,| [—–-]) (?:not|NOT|never|NEVER)|\((?:not|NOT)|[ (](?:instead of|rather than)) (?:an? |the )?/g
const last = /\)|\.?$/y

/** A decision is about one matter, so what it turns down needs no further condition. */
const choices: Form[] = [
  ...bans,
  [/^[^.;]{1,60}(?:, | \()no (?!`)/g, last],
  [new RegExp(`^(?:${never.source})`, 'g'), / (?:for|to) /y],
]

/** Nor need it be one name: “not a separate page”. */
const phrase = /[A-Za-z][\w-]{3,20}(?: [A-Za-z]{3,20})?/y

const oneName = new RegExp(name, 'g')

const onlyManager = new RegExp(
  String.raw`\b(?:[Oo]nly use|[Uu]se only|[Aa]lways use) \x60?(${managers.join('|')})\x60?${unconditional}|\b(${managers.join('|')})\x60? (?:only|exclusively)${unconditional}|^[Uu]se \x60?(${managers.join('|')})\x60? for (?:all |everything|package manag)`,
)

function matchAt(pattern: RegExp, text: string, at: number) {
  pattern.lastIndex = at
  return pattern.exec(text)?.[0]
}

/** The leads are tried first, since they are cheap and few sentences have one. */
const objectsOf = (forms: Form[], object: RegExp, sentence: string) =>
  forms.flatMap(([lead, ending]) =>
    [...matchesIn(whole(sentence), lead)].flatMap(({ range: { to } }) => {
      const written = matchAt(object, sentence, to)
      return written && matchAt(ending, sentence, to + written.length) !== undefined ? written : []
    }),
  )

const namedBy = (forms: Form[], sentence: string): Rejection[] =>
  objectsOf(forms, names, sentence)
    .flatMap((list) => list.match(oneName) ?? [])
    .map((written) => ({ name: written.replaceAll('`', ''), sentence }))
    .filter((rejection) => /[^\s()-]/.test(rejection.name))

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
export const listedBy = (sentence: string) => namedBy([[/^/g, outright]], sentence)

/** What a sentence of a decision turns down. */
export function turnedDownBy(sentence: string): Rejection[] {
  if (!/\b(?:no|not|never|avoid|instead|rather|over)\b|n['’]t|исполь/i.test(sentence)) return []
  const named = namedBy([...choices, [contrast, last]], sentence)
  return named.length
    ? named
    : objectsOf([[contrast, last]], phrase, sentence).map((each) => ({ name: each, sentence }))
}

export const eachOnce = <Item extends Rejection>(rejections: Item[]) => [
  ...new Map(rejections.map((rejection) => [rejection.name.toLowerCase(), rejection])).values(),
]
