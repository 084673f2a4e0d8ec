import type { Block } from './markdown-blocks'
import { isInOtherLanguage, unknownNaming } from './other-languages'
import { disowns, isInstruction, sectionRole, type SectionRole } from './section-names'
import { leadOf, type Lead } from './step-lead'
import { comesNext, seriesOf } from './step-numbering'
import { bonuses, scores } from './step-scores'
import { tableSteps, type TableSteps } from './table-steps'

/** A block that might be a step. */
export interface Candidate {
  /** Its place in the list of blocks. */
  index: number
  block: Block
  lead: Lead
  /** The phase or category heading above it. */
  group?: string
}

export type FamilyKind =
  | 'step'
  | 'task'
  | 'file'
  | 'phase'
  | 'milestone'
  | 'numbered-heading'
  | 'heading'
  | 'sub-step'
  | 'checklist'
  | 'numbered-list'
  | 'bullet'
  | 'table'

/** Blocks written alike, such as all `## Task N` headings, which together may be the plan's steps. */
export interface Family {
  id: string
  kind: FamilyKind
  score: number
  members: Candidate[]
}

interface Section {
  level: number
  role: SectionRole | 'phase' | 'step'
  /** The title of the heading that gave the section its role. Lists with different homes are different families. */
  home: string
  /** The section's own heading is its home, rather than an ancestor's. */
  isHome: boolean
  title: string
  numbered: boolean
  group?: string
}

export const leadIn = (block: Block) => (block.lead ??= leadOf(block.head))
const roleOf = (block: Block) => (block.role ??= sectionRole(block.head))
export const isOrdered = ({ marker }: Block) => marker.length > 1
const holdsWork = ({ role }: Section) => role !== 'aside' && role !== 'neutral'

const isDisowned = ({ form }: Lead, { role, home }: Section) => role === 'aside' && disowns(home, form)

const partOfChanges = /\S ?(?:changes|изменения|改动|修改|変更)$/i

function enter(parent: Section, block: Block, lead: Lead): Section {
  const { level, head: title } = block
  const numbered = lead.form === 'number'
  const inherited = { ...parent, level, title, numbered, isHome: false }
  if (lead.form === 'phase' && !isDisowned(lead, parent)) return { ...inherited, role: 'phase', group: title }
  if (lead.form === 'task' || lead.form === 'step' || lead.form === 'file')
    return isDisowned(lead, parent) ? inherited : { ...inherited, role: 'step', group: title }
  const role = roleOf(block)
  // "### 4. Tests" among the steps is work, where "### Tests" at the end of a phase is a list of checks.
  if (
    holdsWork(parent) &&
    (role !== 'aside' || numbered || (parent.role === 'phase' && !/criteria|verif|accept/i.test(title)))
  )
    if (role !== 'steps' || parent.role !== 'work')
      return { ...inherited, group: parent.role === 'phase' ? parent.group : title }

  if (role === 'neutral')
    return { ...inherited, group: numbered || parent.level === 0 ? title : parent.group }
  if (role === 'work' && parent.role === 'aside') return inherited
  // "Backend changes" and "Frontend changes" share a home, so their steps form one family.
  if (role === 'work' && partOfChanges.test(title))
    return { level, title, role, home: 'changes', numbered, isHome: true, group: title }
  return { level, title, role, home: title, numbered, isHome: true, group: numbered ? title : undefined }
}

/** The family that a block belongs to, if any, and the score that the block gives it. */
type Membership = [id: string, kind: FamilyKind, score: number] | undefined

const citations = /references|sources|links|notes|bibliography|ссылки|источники|литература|参考|出典/i

function judgeHeading({ level }: Block, lead: Lead, section: Section): Membership {
  const { form } = lead
  const inAside = isDisowned(lead, section)
  if (form === 'bracket') return [`h${level}-bracket`, 'step', scores.bracketHeading]
  if (form === 'file') return inAside ? undefined : ['file-heading', 'file', scores.fileHeading]
  if (form === 'task' || form === 'step')
    return [
      `h${level}-${form}${inAside ? '-aside' : ''}`,
      form,
      inAside ? scores.headingInAside : scores.taskHeading - level,
    ]
  if (form === 'phase') {
    const word = lead.word.toLowerCase()
    return [
      `h${level}-phase-${word}`,
      word === 'milestone' ? 'milestone' : 'phase',
      inAside
        ? scores.headingInAside
        : word === 'milestone'
          ? scores.milestoneHeading
          : scores.phaseHeading - level,
    ]
  }
  if (section.role === 'aside') return undefined
  if (form === 'number')
    return [
      `h${level}-number:${section.home}`,
      'numbered-heading',
      (section.role === 'neutral'
        ? scores.numberedHeading
        : section.role === 'work'
          ? scores.numberedHeadingInWork
          : scores.numberedHeadingInSteps) - level,
    ]
  if (section.role === 'steps' && section.isHome)
    return [`h${level}:${section.home}`, 'heading', scores.headingInSteps]
  return section.isHome || section.level === 0
    ? [`h${level}:${section.home}`, 'heading', scores.doubtful]
    : undefined
}

const listScores = {
  steps: scores.listInSteps,
  work: scores.listInWork,
  phase: scores.listInPhase,
  step: scores.listInStep,
}

function judgeLine(block: Block, lead: Lead, section: Section): Membership {
  const { role, home } = section
  const { form } = lead
  const item = block.kind === 'item'
  const box = item && lead.mark !== undefined
  if (block.depth > 0)
    return box && block.depth === 1 && role !== 'aside'
      ? ['subtasks', 'sub-step', scores.nestedCheckbox]
      : undefined
  if (form === 'bracket')
    return citations.test(section.title) ? undefined : ['bracket', 'step', scores.bracketLine]
  if (box) {
    if (role === 'aside' && (form === 'plain' || form === 'number') && !/^\d+\.\d/.test(lead.label))
      return undefined
    if (form === 'number' && role !== 'step') return ['checklist', 'checklist', scores.numberedCheckbox]
    if (form === 'task' || form === 'step') return ['checklist', 'checklist', scores.taskCheckbox]
    const inCategory = section.numbered && (role === 'neutral' || section.isHome)
    if (role === 'phase' || role === 'step' || inCategory)
      return ['checklist', 'checklist', scores.groupedCheckbox]
    return role === 'neutral'
      ? ['checklist', 'checklist', scores.checkbox]
      : [`checklist:${home}`, 'checklist', role === 'steps' ? scores.checkboxInSteps : scores.checkboxInWork]
  }
  if (role === 'aside') return undefined
  const shape = item ? 'item' : 'line'
  if (form === 'task' || form === 'step' || form === 'phase') {
    if (
      !item &&
      !lead.bold &&
      !/^[:：.．—–-]/.test(block.head.slice(lead.labelFrom + lead.label.length).trimStart()) &&
      !block.head.startsWith('第')
    )
      return undefined
    if (!isOrdered(block) && lead.label)
      return [
        `${shape}-${form}`,
        form,
        form === 'phase' ? scores.phaseLine : role === 'step' ? scores.taskLineInStep : scores.taskLine,
      ]
  }
  if (isOrdered(block) || form === 'number') {
    const id = isOrdered(block) ? 'list' : `${shape}-number`
    const bonus = !item && lead.bold ? bonuses.boldNumber : 0
    if (role === 'neutral')
      return [
        `${id}:${section.title}`,
        'numbered-list',
        section.level === 0 ? scores.listUnderNoHeading + bonus : scores.doubtful,
      ]
    return [`${id}:${home}`, 'numbered-list', listScores[role] + bonus]
  }
  if (!item || !(role === 'steps' || section.isHome || section.level === 0)) return undefined
  return [`bullets:${home}`, 'bullet', role === 'steps' ? scores.bulletsInSteps : scores.bullets]
}

function tableScore({ numbered, named }: TableSteps, { role, isHome }: Section): number | undefined {
  if (role === 'steps' && isHome)
    return named || numbered ? scores.markedTableInSteps : scores.plainTableInSteps
  if (named) return numbered ? scores.namedAndNumberedTable : scores.namedTable
  return numbered ? scores.doubtful : undefined
}

function judgeTable(table: TableSteps, section: Section): Membership {
  if (section.role === 'step') return undefined
  if (table.identified && !disowns(section.title, 'task')) return ['task-rows', 'table', scores.taskRow]
  const score = section.role !== 'aside' && tableScore(table, section)
  return score
    ? [`table:${section.role === 'neutral' ? section.title : section.home}`, 'table', score]
    : undefined
}

const numberOf = ({ block, lead }: Candidate) => parseInt(isOrdered(block) ? block.marker : lead.label)

/** Numbers that run on from one phase to the next count the steps, and the phases only group them. */
const countsAcrossPhases = (members: Candidate[]) =>
  members[0]?.group !== members.at(-1)?.group &&
  members.every((member, at) => numberOf(member) === at + 1 && leadOf(member.group ?? '').form === 'phase')

const instructs = ({ block, lead }: Candidate) =>
  isInstruction(block.head.slice(lead.title.from, lead.title.to))
const most = (members: Candidate[], test: (member: Candidate) => boolean) =>
  members.filter(test).length * 2 > members.length

/** A family's final score, judged by all its members together. 0 means that they are not steps. */
function weigh({ id, score, members }: Family, families: ReadonlyMap<string, Family>): number {
  if (id === 'subtasks') return score
  if (score <= scores.doubtful) return members.length > 1 && most(members, instructs) ? score : 0
  // "1. Goal" and "2. Risks" divide a document, not the work.
  if (id.endsWith('-number:') && score < scores.numberedHeading)
    return most(members, instructs)
      ? scores.numberedInstructions
      : most(members, ({ block }) => roleOf(block) === 'neutral')
        ? score
        : 0
  if (/^(?:list|line-number):/.test(id) && countsAcrossPhases(members)) return scores.listAcrossPhases
  const home = id.slice(id.indexOf(':'))
  if (id.startsWith('list:')) {
    // A list under one of several headings is that heading's detail.
    const headings = families.get(`h3${home}`) ?? families.get(`h4${home}`)
    const groups = new Set(members.map(({ group }) => group))
    if (headings && !groups.has(undefined) && groups.size * 2 <= headings.members.length)
      return scores.listUnderFewHeadings
  }
  return /:.*steps/i.test(id) ? score + bonuses.headingSaysSteps : score
}

/** Where no word is known, the structure decides: headings that count with one word, or else the longest numbered run. */
function byStructure(families: Family[], counting: Family[]): Family[] {
  const longest = (among: Family[], score: number) =>
    among
      .toSorted((a, b) => b.members.length - a.members.length)
      .slice(0, 1)
      .map((family) => ({ ...family, score }))
  const lists = families.filter(
    ({ kind, score, members }) => kind === 'numbered-list' && score <= scores.doubtful && members.length > 1,
  )
  return [...longest(counting, scores.unknownNaming), ...longest(lists, scores.longestRun)]
}

/** Every family that may be the plan's steps, the most likely first. */
export function stepFamilies(text: string, blocks: readonly Block[]): Family[] {
  const families = new Map<string, Family>()
  const root: Section = { level: 0, role: 'neutral', home: '', isHome: false, numbered: false, title: '' }
  const open = [root]
  let section = root
  let titled = false
  /** The latest numbered family of each shape. */
  const latest = new Map<string, Family>()
  /** The family that each series, such as "Task N", last went to. */
  const series = new Map<string | undefined, Family>()
  const counting = new Map<string, Family>()
  /** A step that is written a little unlike its siblings still joins them, if it has their next number. */
  const siblingsOf = (member: Candidate, id = '') => {
    const siblings = series.get(seriesOf(member))
    return siblings !== families.get(id) &&
      comesNext(siblings?.members.at(-1), member) &&
      !comesNext(families.get(id)?.members.at(-1), member) &&
      !isDisowned(member.lead, section)
      ? siblings
      : undefined
  }
  const join = ([id, kind, score]: NonNullable<Membership>, member: Candidate) => {
    let family = siblingsOf(member, id)
    // The first of the run was the odd one, so the rest of its kind belong here too.
    if (family && !families.has(id) && score > family.score && member.block.kind === 'item')
      families.set(id, Object.assign(family, { id, kind }))
    family ??= families.get(id)
    if (!family) {
      // "Backend changes" 1 and 2, then "Frontend changes" 3 and 4, are one run of steps.
      const shape = id.slice(0, id.indexOf(':') + 1)
      const earlier = latest.get(shape)
      const last = earlier?.members.at(-1)
      const goesOn = shape !== '' && last && numberOf(member) === numberOf(last) + 1
      family = (goesOn && earlier) || { id, kind, score, members: [] }
      families.set(id, family)
      latest.set(shape, family)
    }
    family.score = Math.max(family.score, score)
    family.members.push(member)
    const own = seriesOf(member)
    if (own) series.set(own, family)
  }
  for (let index = 0, block = blocks[0]; block; block = blocks[++index]) {
    if (block.kind === 'table' && block.depth === 0) {
      const table = tableSteps(text, block)
      const membership = table && judgeTable(table, section)
      if (membership)
        for (const row of table.rows)
          join(membership, { index, block: row, lead: leadIn(row), group: section.group })
    }
    if (block.head === '' || block.depth > (block.kind === 'item' ? 1 : 0)) continue
    const lead = leadIn(block)
    let membership: Membership
    let { group } = section
    if (block.kind === 'heading') {
      const isTitle = !titled && block.level === 1 && (lead.label === '' || lead.form === 'phase')
      titled = true
      if (isTitle) continue
      while ((open.at(-1)?.level ?? 0) >= block.level) open.pop()
      const parent = open.at(-1) ?? root
      membership = judgeHeading(block, lead, parent)
      group = parent.group
      const naming = parent.role !== 'aside' && unknownNaming(block, lead)
      if (naming) {
        const id = `h${block.level}-word-${naming.word}`
        if (!counting.has(id)) counting.set(id, { id, kind: 'step', score: 0, members: [] })
        counting.get(id)?.members.push({ index, block, lead: naming, group })
      }
      section = enter(parent, block, lead)
      open.push(section)
    } else membership = judgeLine(block, lead, section)
    const member = { index, block, lead, group }
    if (membership) join(membership, member)
    else if (section.role !== 'aside') siblingsOf(member)?.members.push(member)
  }
  const found = [...new Set(families.values())]
  const weighed = found
    .map((family) => ({ ...family, score: weigh(family, families) }))
    .filter(({ score }) => score > 0)
  if (!weighed.some(isConvincing) && isInOtherLanguage(blocks))
    weighed.push(...byStructure(found, [...counting.values()]))
  return weighed.sort((a, b) => b.score - a.score)
}

/** Whether a family is more than a guess from a list that no heading introduces. */
export const isConvincing = (family?: Family) => family !== undefined && family.score > scores.headingInSteps

/** Whether a family that is not the best is still worth offering. */
export const isFairAlternative = ({ id, score, members }: Family) =>
  members.length > 1 && (score > scores.namedTable || id === 'subtasks')
