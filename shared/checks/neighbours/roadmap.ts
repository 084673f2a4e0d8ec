import { readBlocks } from '../../plan/markdown/markdown-blocks'
import type { Range } from '../../plan/text'
import { cached } from '../cache'
import type { Milestone, Neighbour, PhaseFacts } from '../facts'
import { requirementId, requirementsIn } from '../gsd/citations'
import { idKey, opensWithId, phaseKeys } from '../gsd/ids'
import { contentWords, letter } from '../prose'
import { headingsIn } from './outline'

const phaseTitle =
  /^(?:\[[ xX]\] )?[^a-zа-я\u3040-\u9FFF\d[]{0,12}(?:\[[\w.]+\] ?(?:Phase )?|(?:Phase|Fase|Фаза|Этап|フェーズ|阶段|階段) ?)(?:[A-Z]+-)?(\d+[A-Z]?(?:\.\d+)*(?:-\d+)?)(?![\w.]?\w)/i

/** An id of any other form, such as `P0.3`, `M1-2` or `B`, is known by the colon or dash after it. */
const oddPhaseTitle = /^(?:\[[ xX]\] )?\W{0,12}Phase ([\w.-]{1,20})\**(?: \([^()]*\))?(?::| [—–-] )/

const phaseIdIn = (title: string) => (phaseTitle.exec(title) ?? oddPhaseTitle.exec(title))?.[1]

const label =
  /^[ \t]*(?:[-*] )?[*_#]*[ \t]?(?:Requirements?|Reqs|Requisitos|Требования|要件|需求)(?: (?:covered|addressed|IDs?))?(?:[*_]*[:：][*_]*|[*_]*$)/im

const leadingIds = new RegExp(
  String.raw`^(?:[\s[\]*\x60/+&.…–~]|and |through |to |${requirementId}(?!\w)|\d+(?!\w)){1,200}`,
)

const opensWithLetter = new RegExp(`^\\s*[${letter}]`)

/** Only the ids that open an entry count: one in the note after it is usually another phase's. */
function listedIds(list: string): string[] {
  const entries = list
    .replace(/<!--.*?-->|[(（][^()（）]*[)）]/gs, ' ')
    .split(/[,;，、]|\n[ \t]*[-*] (?:\[[ xX]\])?/)
  const ids = entries.flatMap((entry) => {
    const lead = leadingIds.exec(entry)?.[0] ?? ''
    // `D3` or `S3` before more words is a name, not an id.
    return requirementsIn(lead).filter(
      ({ id }) => /[-_]/.test(id) || !opensWithLetter.test(entry.slice(lead.length)),
    )
  })
  return [...new Set(ids.map(({ id }) => id))]
}

function listedIn(text: string, { from, to }: Range): { ids: string[]; at: number } {
  const section = text.slice(from, to)
  const match = label.exec(section)
  if (!match) return { ids: [], at: from }
  const [first = '', ...rest] = section
    .slice(match.index + match[0].length)
    .slice(0, 20_000)
    .split('\n')
  const bulleted = first.trim() === ''
  const following = bulleted && rest[0]?.trim() === '' ? rest.slice(1) : rest
  const end = following.findIndex(
    (line) =>
      !/^[ \t]*(?:[-*] (?:\[[ xX]\] )?)?[*\x60[]*[A-Z][\w-]*\d/.test(line) && !/^ {2,}[^\s*-]/.test(line),
  )
  const more = following.slice(0, end === -1 ? undefined : end)
  // A bullet is one requirement and its description, which may have commas and other ids in it.
  const lines = more.map((line) =>
    /^\s*[-*] /.test(line) || /[:—]/.test(line) ? line.replace(/[:—].*/, ',') : line,
  )
  return { ids: listedIds([first, ...lines].join('\n')), at: from + match.index }
}

interface Entry extends Range {
  title: string
  id: string
}

const ofPhases = (entries: Omit<Entry, 'id'>[]): Entry[] =>
  entries.flatMap((entry) => {
    const id = phaseIdIn(entry.title)
    return id ? { ...entry, id } : []
  })

const sectionsOf = cached((file: Neighbour) =>
  ofPhases(
    headingsIn(file).map(({ title, range, end }, index, headings) => {
      // An inserted phase is often written as a sub-section of the phase before it.
      const inner = headings[index + 1]
      return {
        title,
        from: range.to,
        to: inner && phaseIdIn(inner.title) ? Math.min(end, inner.range.from) : end,
      }
    }),
  ),
)

const listItemsOf = cached(({ text }: Neighbour) =>
  ofPhases(
    readBlocks(text).flatMap(({ kind, head, from, to }) =>
      kind === 'item' ? { title: head, from, to } : [],
    ),
  ),
)

/** A phase's entry in one roadmap, with how many words its title shares with the phase's name. */
function entryIn(file: Neighbour, name: string) {
  const among = (entries: Entry[]) =>
    [
      ...phaseKeys(name).map((key) => entries.filter(({ id }) => idKey(id) === key)),
      entries.filter(({ id }) => opensWithId(name, id)),
    ].find((found) => found.length > 0)
  const entries = among(sectionsOf(file)) ?? among(listItemsOf(file)) ?? []
  // Phase numbers can start again in each milestone, so the title decides, and then the later entry.
  const slug = new Set(contentWords(name))
  return entries
    .map((entry) => ({
      ...listedIn(file.text, entry),
      file,
      likeness: contentWords(entry.title.split('\n', 1)[0] ?? '').filter((word) => slug.has(word)).length,
      words: slug.size,
    }))
    .sort(
      (a, b) =>
        Math.sign(a.likeness) - Math.sign(b.likeness) ||
        Math.sign(a.ids.length) - Math.sign(b.ids.length) ||
        a.likeness - b.likeness,
    )
    .at(-1)
}

interface RoadmapEntry {
  ids: string[]
  /** The roadmap that has the entry, and where. */
  file: Neighbour
  at: number
  /** Set if that is an archived milestone's roadmap. */
  milestone?: Milestone
}

/** The requirement ids that the roadmap gives a phase. Absent when no roadmap has the phase. */
export const roadmapEntry = cached((phase: PhaseFacts): RoadmapEntry | undefined => {
  if (phase.quick) return undefined
  const file = phase.neighbour('roadmap')
  const own = file && entryIn(file, phase.name)
  if (own?.ids.length) return own
  // Completing a milestone moves its phases' details to its own roadmap, and may leave their folders where they are.
  for (const milestone of phase.milestones()) {
    const archived = milestone('roadmap')
    const entry = archived && entryIn(archived, phase.name)
    const sameTitle = entry && entry.likeness * 2 > entry.words && entry.likeness >= (own?.likeness ?? 0)
    if (sameTitle) return { ...entry, milestone }
  }
  return own
})
