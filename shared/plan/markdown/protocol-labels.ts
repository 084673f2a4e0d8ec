import { letters } from '../lines'

export type ProtocolSection = 'kill' | 'steps' | 'boundaries' | 'risks'

const names: [ProtocolSection, string][] = [
  ['kill', 'kill[ -]?(?:conditions?|criteria)|услови[ея] (?:провала|остановки|отмены)|中止条件|终止条件'],
  ['steps', 'steps|шаги'],
  [
    'boundaries',
    "(?:что )?не входит|границы|вне (?:плана|рамок)|out[ -]of[ -]scope|not (?:in scope|included|in (?:this|the) plan)|non-?goals|boundaries|what(?: is|['’]s| we['’]re| we are) not|対象外|スコープ外|非目标|不包含",
  ],
  ['risks', 'риски|(?:known |key |potential )?risks|リスク|风险'],
]
const anyName = `(?:${names.map(([, pattern]) => `(${pattern})`).join('|')})`
const heading = new RegExp(`^[^${letters}\u3040-\u9fff]{0,12}${anyName}(?![${letters}])`, 'i')
const label = new RegExp(
  `^(?:> ?)?[#*_]{0,6}${anyName}(?: в план| included| doing| in scope| in (?:this|the) plan)?[*_]{0,2}(?:[:：][*_]{0,2}|[ \\t]*(?=\\n|$))`,
  'i',
)

const sectionOf = (match: RegExpExecArray | null) => match && names.find((_, index) => match[index + 1])?.[0]

/** The section of the review protocol that a heading names. */
export const sectionHeaded = (title: string) => sectionOf(heading.exec(title)) ?? undefined

/** A line that stands for such a heading, as `**Risks:**` does, or `Kill Condition: if …` with its text. */
export function sectionLabelled(line: string): { section: ProtocolSection; length: number } | undefined {
  const match = label.exec(line)
  const section = sectionOf(match)
  // A sentence may wrap just before the word.
  return match && section && !/^[a-zа-я][^:：]*$/.test(match[0])
    ? { section, length: match[0].length }
    : undefined
}
