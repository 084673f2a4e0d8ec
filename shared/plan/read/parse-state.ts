import { editBetween, type Edit } from '../edit-between'
import { readFrontmatter, type FrontmatterReading } from '../frontmatter/frontmatter'
import { lineStart } from '../lines'
import { readBlocks, type Block } from '../markdown/markdown-blocks'
import type { Step, Tag } from '../model'
import { unwrapPastedPlan } from '../markdown/pasted-plan'
import { shiftBlock, shiftRange, shiftStep, shiftTag } from '../markdown/shift'
import { isConvincing, stepFamilies, type Family } from '../markdown/step-families'
import { stepAt } from '../step-lookup'
import { blockNames } from '../tags/tag-tokens'
import { scanTags, type TagScan } from '../tags/tags'
import type { Range } from '../text'

interface Earlier {
  text: string
  edit: Edit
  blocks?: Block[]
  scan?: TagScan
  steps: Step[]
}

/** The costly parts of reading one text. Given the state of an earlier text, it redoes only what changed. */
export class ParseState {
  readonly head: FrontmatterReading
  /** The steps that the parser found in this text, for the next parse to reuse. */
  steps: Step[] = []
  #blocks?: Block[]
  #unwrapped = false
  #scan?: TagScan
  #earlier?: Earlier
  /** The part of the earlier text that was read again. Steps outside it still hold. */
  #redone?: Range

  constructor(
    readonly text: string,
    last?: ParseState,
  ) {
    const edit = last && editBetween(last.text, text)
    if (last && edit && last.head.frontmatter && edit.from > last.head.body) this.head = last.head
    else this.head = readFrontmatter(text)
    if (
      last &&
      edit &&
      this.head.body ===
        last.head.body + (edit.from > last.head.body ? 0 : edit.to < last.head.body ? edit.growth : NaN)
    )
      this.#earlier = {
        text: last.text,
        edit,
        blocks: last.#unwrapped ? undefined : last.#blocks,
        scan: last.#scan,
        steps: last.steps,
      }
  }

  blocks(): Block[] {
    this.#blocks ??= this.#reuseBlocks() ?? readBlocks(this.text, this.head.body)
    return this.#blocks
  }

  scan(): TagScan {
    this.#scan ??= this.#reuseScan() ?? scanTags(this.text, this.head.body)
    return this.#scan
  }

  /** The candidate sets of steps. If none is convincing, looks for a plan that was pasted as a code block. */
  families(): Family[] {
    const families = stepFamilies(this.text, this.blocks())
    const unwrapped = isConvincing(families[0]) ? undefined : unwrapPastedPlan(this.text, this.blocks())
    if (!unwrapped) return families
    const blocks = readBlocks(unwrapped, this.head.body)
    const inner = stepFamilies(this.text, blocks)
    if ((inner[0]?.score ?? 0) <= (families[0]?.score ?? 0)) return families
    this.#blocks = blocks
    this.#unwrapped = true
    this.#redone = undefined
    return inner
  }

  /** The earlier text's step for this range, shifted to its new offsets, if the edit did not touch it. */
  earlierStep(range: Range, number: number, group?: string, tag?: Tag): Step | undefined {
    if (!this.#earlier || !this.#redone) return undefined
    const { edit, steps } = this.#earlier
    const before = range.to < this.#redone.from
    if (!before && range.from - edit.growth <= this.#redone.to) return undefined
    const by = before ? 0 : edit.growth
    const same = steps[number - 1]
    const step = same?.range.from === range.from - by ? same : stepAt(this.#earlier, range.from - by)
    if (step?.range.from !== range.from - by || step.range.to !== range.to - by || !step.tag !== !tag)
      return undefined
    if (by === 0 && step.number === number && step.group === group && step.tag === tag) return step
    const moved = shiftStep(step, by)
    moved.number = number
    moved.group = group
    moved.tag = tag
    return moved
  }

  /** A top-level block parses the same whatever precedes it, so only the blocks around the edit are parsed again. */
  #reuseBlocks(): Block[] | undefined {
    if (!this.#earlier?.blocks || this.#earlier.steps[0]?.tag) return undefined
    const { text: before, edit, blocks } = this.#earlier
    const outermost = (upTo: number) =>
      blocks.findLastIndex((block) => block.depth === 0 && block.from < upTo)
    // The edited block may now continue the one before it.
    const first = outermost(blocks[outermost(edit.from)]?.from ?? 0)
    const start = blocks[first] ? lineStart(before, blocks[first].from) : this.head.body
    const kept = blocks.slice(0, Math.max(first, 0))
    const unchangedFrom = before.indexOf('\n', edit.to)
    const next =
      unchangedFrom === -1 ? -1 : blocks.findIndex((block) => block.depth === 0 && block.from > unchangedFrom)
    const joint = blocks[next]
    if (joint) {
      const redone = readBlocks(this.text, start, joint.to + edit.growth)
      const at = redone.findLastIndex(({ depth }) => depth === 0)
      if (redone[at]?.from === joint.from + edit.growth && redone[at].kind === joint.kind) {
        this.#redone = { from: Math.min(start, edit.from), to: joint.from - 1 }
        return kept.concat(
          redone.slice(0, at),
          blocks.slice(next).map((block) => shiftBlock(block, edit.growth)),
        )
      }
    }
    this.#redone = { from: Math.min(start, edit.from), to: before.length }
    return kept.concat(readBlocks(this.text, start))
  }

  /** If the edit is inside one task, well-formed before and after, only that task is scanned again. */
  #reuseScan(): TagScan | undefined {
    if (!this.#earlier?.scan) return undefined
    const { text: before, edit, scan } = this.#earlier
    const task = stepAt(this.#earlier, edit.from)?.tag
    const reaches = ({ kind, range }: TagScan['problems'][number]) =>
      kind === 'unclosed-fence' ||
      (range.from >= (task?.range.from ?? 0) && range.from < (task?.range.to ?? 0))
    if (
      task?.name !== 'task' ||
      edit.from <= task.content.from ||
      edit.to >= task.content.to ||
      scan.problems.some(reaches)
    )
      return undefined
    const { from, to } = task.range
    const source = this.text.slice(from, to + edit.growth)
    if (
      reachesOut.test(source.slice(1, -2)) ||
      reachesOut.test(before.slice(from + 1, to - 2)) ||
      !/\n\s*$/.test(source.slice(-80, -'</task>'.length))
    )
      return undefined
    const inner = scanTags(source)
    const [redone] = inner.tags
    if (inner.problems.length > 0 || redone?.range.to !== source.length) return undefined

    const by = edit.growth
    const around = (range: Range) => ({ from: range.from, to: range.to + by })
    const update = (tag: Tag): Tag => {
      if (tag === task) return shiftTag(redone, from)
      if (tag.range.to <= from) return tag
      if (tag.range.from >= to) return shiftTag(tag, by)
      return {
        ...tag,
        range: around(tag.range),
        content: around(tag.content),
        children: tag.children.map(update),
      }
    }
    const move = <T extends Range>(range: T): T =>
      range.from > from ? { ...range, ...shiftRange(range, by) } : range
    this.#redone = task.range
    return {
      tags: scan.tags.map(update),
      problems: scan.problems.map((problem) => ({
        ...problem,
        range: move(problem.range),
        fix: problem.fix && { ...problem.fix, changes: problem.fix.changes.map(move) },
      })),
      fences: [
        ...scan.fences.filter((fence) => fence.from < from),
        ...inner.fences.map((fence) => shiftRange(fence, from)),
        ...scan.fences.filter((fence) => fence.from >= to).map(move),
      ],
    }
  }
}

/** Comments, and the tags that the scanner follows across tasks. */
const reachesOut = new RegExp(`<!--|-->|</?(?:${[...blockNames].join('|')})[\\s/>]`)
