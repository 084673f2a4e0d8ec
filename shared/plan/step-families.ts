import type { Block } from './markdown-blocks'
import { disowns, isInstruction, sectionRole, type SectionRole } from './section-names'
import { leadOf, type Lead } from './step-lead'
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

/** Blocks written alike, which together are one answer to "what are the steps?". */
export interface Family {
  id: string
  label: string
  score: number
  members: Candidate[]
}

interface Section {
  level: number
  role: SectionRole | 'phase' | 'step'
  /** The heading that made it a place for steps. Lists under different ones are different answers. */
  home: string
  /** The heading is itself that place, and not one below it. */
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
  if (lead.form === 'task' || lead.form === 'step')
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
  // "Backend changes" and "Frontend changes" are parts of one answer.
  if (role === 'work' && partOfChanges.test(title))
    return { level, title, role, home: 'changes', numbered, isHome: true, group: title }
  return { level, title, role, home: title, numbered, isHome: true, group: numbered ? title : undefined }
}

type Verdict = [id: string, label: string, score: number] | undefined

const citations = /references|sources|links|notes|bibliography|ссылки|источники|литература|参考|出典/i
/** Blocks with no better claim than this are steps only if they read as instructions. */
const doubtful = 31
const plurals = { task: 'Tasks', step: 'Steps', phase: 'Phases' }

function judgeHeading({ level }: Block, lead: Lead, section: Section): Verdict {
  const { form } = lead
  const inAside = isDisowned(lead, section)
  if (form === 'bracket') return [`h${level}-bracket`, 'Steps', 105]
  if (form === 'task' || form === 'step')
    return [`h${level}-${form}${inAside ? '-aside' : ''}`, plurals[form], inAside ? 35 : 100 - level]
  if (form === 'phase') {
    const word = lead.word.toLowerCase()
    return [
      `h${level}-phase-${word}`,
      word === 'milestone' ? 'Milestones' : 'Phases',
      inAside ? 35 : word === 'milestone' ? 79 : 72 - level,
    ]
  }
  if (section.role === 'aside') return undefined
  if (form === 'number')
    return [
      `h${level}-number:${section.home}`,
      'Numbered headings',
      (section.role === 'neutral' ? 56 : section.role === 'work' ? 80 : 83) - level,
    ]
  if (section.role === 'steps' && section.isHome) return [`h${level}:${section.home}`, 'Headings', 46]
  return section.isHome || section.level === 0
    ? [`h${level}:${section.home}`, 'Headings', doubtful]
    : undefined
}

function judgeLine(block: Block, lead: Lead, section: Section): Verdict {
  const { role, home } = section
  const { form } = lead
  const item = block.kind === 'item'
  const box = item && lead.mark !== undefined
  if (block.depth > 0)
    return box && block.depth === 1 && role !== 'aside' ? ['subtasks', 'Sub-steps', 20] : undefined
  if (form === 'bracket') return citations.test(section.title) ? undefined : ['bracket', 'Steps', 110]
  if (box) {
    if (role === 'aside' && (form === 'plain' || form === 'number') && !/^\d+\.\d/.test(lead.label))
      return undefined
    if (form === 'number' && role !== 'step') return ['checklist', 'Checklist', 84]
    if (form === 'task' || form === 'step') return ['checklist', 'Checklist', 86]
    const inCategory = section.numbered && (role === 'neutral' || section.isHome)
    if (role === 'phase' || role === 'step' || inCategory) return ['checklist', 'Checklist', 75]
    return role === 'neutral'
      ? ['checklist', 'Checklist', 52]
      : [`checklist:${home}`, 'Checklist', role === 'steps' ? 63 : 58]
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
      return [`${shape}-${form}`, plurals[form], form === 'phase' ? 57 : role === 'step' ? 60 : 85]
  }
  if (isOrdered(block) || form === 'number') {
    const id = isOrdered(block) ? 'list' : `${shape}-number`
    const bonus = !item && lead.bold ? 1 : 0
    if (role === 'neutral')
      return [`${id}:${section.title}`, 'Numbered list', section.level === 0 ? 45 + bonus : doubtful]
    return [
      `${id}:${home}`,
      'Numbered list',
      (role === 'steps' ? 64 : role === 'work' ? 59 : role === 'phase' ? 50 : 42) + bonus,
    ]
  }
  if (!item || !(role === 'steps' || section.isHome || section.level === 0)) return undefined
  return role === 'steps' ? [`bullets:${home}`, 'Bullets', 40] : [`bullets:${home}`, 'Bullets', doubtful - 1]
}

function judgeTable({ numbered, named }: TableSteps, { role, isHome, title, home }: Section): Verdict {
  const inSteps = role === 'steps' && isHome
  const score = named
    ? inSteps
      ? 62
      : numbered
        ? 47
        : 44
    : inSteps
      ? numbered
        ? 62
        : 39
      : numbered
        ? doubtful
        : 0
  return score > 0 ? [`table:${role === 'neutral' ? title : home}`, 'Table', score] : undefined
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

/** What only the whole family shows: its final score, or 0 when it is no reading of the steps. */
function weigh({ id, score, members }: Family, families: ReadonlyMap<string, Family>): number {
  if (id === 'subtasks') return score
  if (score <= doubtful) return members.length > 1 && most(members, instructs) ? score : 0
  // "1. Goal" and "2. Risks" divide a document, not the work.
  if (id.endsWith('-number:') && score < 56)
    return most(members, instructs)
      ? 70
      : most(members, ({ block }) => roleOf(block) === 'neutral')
        ? score
        : 0
  if (/^(?:list|line-number):/.test(id) && countsAcrossPhases(members)) return 76
  const home = id.slice(id.indexOf(':'))
  if (id.startsWith('list:')) {
    // A list under one of several headings is that heading's detail.
    const headings = families.get(`h3${home}`) ?? families.get(`h4${home}`)
    const groups = new Set(members.map(({ group }) => group))
    if (headings && !groups.has(undefined) && groups.size * 2 <= headings.members.length) return 43
  }
  return /:.*steps/i.test(id) ? score + 2 : score
}

/** Every fair reading of the blocks as steps, the most likely first. */
export function stepFamilies(text: string, blocks: readonly Block[]): Family[] {
  const families = new Map<string, Family>()
  const root: Section = { level: 0, role: 'neutral', home: '', isHome: false, numbered: false, title: '' }
  const open = [root]
  let section = root
  let titled = false
  /** The latest numbered family of each shape. */
  const latest = new Map<string, Family>()
  const join = ([id, label, score]: NonNullable<Verdict>, member: Candidate) => {
    let family = families.get(id)
    if (!family) {
      // "Backend changes" 1 and 2, then "Frontend changes" 3 and 4, are one run of steps.
      const shape = id.slice(0, id.indexOf(':') + 1)
      const earlier = latest.get(shape)
      const last = earlier?.members.at(-1)
      const goesOn = shape !== '' && last && numberOf(member) === numberOf(last) + 1
      family = (goesOn && earlier) || { id, label, score, members: [] }
      families.set(id, family)
      latest.set(shape, family)
    }
    family.score = Math.max(family.score, score)
    family.members.push(member)
  }
  for (let index = 0, block = blocks[0]; block; block = blocks[++index]) {
    if (block.kind === 'table' && block.depth === 0 && section.role !== 'aside' && section.role !== 'step') {
      const table = tableSteps(text, block)
      const verdict = table && judgeTable(table, section)
      if (verdict)
        for (const row of table.rows)
          join(verdict, { index, block: row, lead: leadIn(row), group: section.group })
    }
    if (block.head === '' || block.depth > (block.kind === 'item' ? 1 : 0)) continue
    const lead = leadIn(block)
    let verdict: Verdict
    let { group } = section
    if (block.kind === 'heading') {
      const isTitle = !titled && block.level === 1 && (lead.label === '' || lead.form === 'phase')
      titled = true
      if (isTitle) continue
      while ((open.at(-1)?.level ?? 0) >= block.level) open.pop()
      const parent = open.at(-1) ?? root
      verdict = judgeHeading(block, lead, parent)
      group = parent.group
      section = enter(parent, block, lead)
      open.push(section)
    } else verdict = judgeLine(block, lead, section)
    if (verdict) join(verdict, { index, block, lead, group })
  }
  return [...new Set(families.values())]
    .map((family) => ({ ...family, score: weigh(family, families) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
}

/** Whether a reading is more than a guess from a list that no heading introduces. */
export const isConvincing = (family?: Family) => family !== undefined && family.score > 46

/** Whether a reading that is not the best is still worth offering. */
export const isFairAlternative = ({ id, score, members }: Family) =>
  members.length > 1 && (score > 44 || id === 'subtasks')
