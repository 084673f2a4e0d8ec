import { neighbourReader, recordsIn, sectionNamed } from './outline'
import { tableRows } from '../../plan/markdown/markdown-blocks'

const isResolved = (text: string) =>
  /(?<!\b(?:not|NOT|Not) (?:yet |fully )?)\bRESOLVED\b|[(*[]Resolved\b/.test(text)

const saysNone =
  /^[^a-zа-я\u3040-\u9FFF]{0,9}(?:none\b|n\/a|(?:there are )?no\b[^?]{0,40}(?:questions|blockers|unknowns|remain)|all .{0,40}(?:resolved|answered)|нет|なし|无)/i

/** The questions that are still open, by their first lines. */
export const openQuestionsOf = neighbourReader('research', (file): string[] => {
  const section = sectionNamed(file, /^[\d. ]*open questions\b/i)
  if (!section || isResolved(section.heading.title) || /\(resolved/i.test(section.heading.title)) return []
  const blocks = section
    .blocks()
    .filter(
      ({ kind, depth, head }) =>
        depth === 0 && kind !== 'rule' && kind !== 'comment' && !head.startsWith('<'),
    )
  const [first] = blocks
  if (!first || saysNone.test(first.head)) return []
  const isQuestion = (['heading', 'item'] as const).find((kind) =>
    blocks.some((block) => block.kind === kind),
  )
  const numbered = blocks.some(({ marker }) => /\d/.test(marker))
  const starts = blocks.filter(
    ({ kind, marker }) => kind === isQuestion && (kind === 'heading' || !numbered || /\d/.test(marker)),
  )
  const table = blocks.find(({ kind }) => kind === 'table')
  const questions =
    table && !starts.length
      ? tableRows(file.text, table)
          .slice(1)
          .map((row) => row.map((cell) => cell.value).join(' '))
      : (starts.length ? starts : [first]).map(({ headFrom }, index) =>
          file.text.slice(headFrom, starts[index + 1]?.from ?? section.heading.end),
        )
  return questions
    .filter((question) => !isResolved(question))
    .map((question) => question.split('\n', 1)[0]?.replaceAll('**', '') ?? '')
})

export type Tier = 'browser' | 'frontend server' | 'API' | 'CDN' | 'database'

const tierWords: [Tier, RegExp][] = [
  ['browser', /browser|client/i],
  ['frontend server', /frontend|ssr/i],
  ['API', /\bapi\b|backend|(?<!frontend )server/i],
  ['CDN', /cdn|static/i],
  ['database', /database|storage/i],
]

const tiersIn = (cell: string) => tierWords.filter(([, words]) => words.test(cell)).map(([tier]) => tier)

/** The rows of the Architectural Responsibility Map that name one of GSD's five tiers. */
export const responsibilitiesOf = neighbourReader('research', (file) =>
  recordsIn(file, sectionNamed(file, /responsibility map/i)?.blocks())
    .map((cell) => ({
      capability: cell(/capabilit/i),
      owner: cell(/primary|^tier/i),
      primary: tiersIn(cell(/primary|^tier/i)),
      secondary: tiersIn(cell(/secondary/i)),
    }))
    .filter(({ capability, primary }) => capability && primary.length),
)

/** The packages that the Package Legitimacy Audit found to be made up. */
export const inventedPackagesOf = neighbourReader('research', (file) =>
  recordsIn(file, file.text.includes('SLOP') ? sectionNamed(file, /package legitimacy/i)?.blocks() : [])
    .filter((cell) => /^\W*SLOP\b/.test(cell(/verdict|slopcheck/i)))
    .map((cell) => cell(/package/i).replace(/[`*]/g, '')),
)

export const hasValidationArchitecture = neighbourReader('research', ({ text }) =>
  /^#{1,4} [\d. ]*Validation Architecture/im.test(text),
)
