import { type ChangeDesc, ChangeSet, type EditorState, StateField } from '@codemirror/state'
import type { Plan, Tag } from '#shared/plan/model'
import { lastPassing } from '#shared/plan/sorted'
import type { Range } from '#shared/plan/text'
import { propsChanged, propsOf } from './props'

interface Parsed {
  plan: Plan
  /** What has been typed since it was parsed. */
  since: ChangeDesc
}

/** A parse of some other text is passed over, as one of the present text is on its way. */
function current(state: EditorState): Parsed | undefined {
  const { plan } = propsOf(state)
  return plan.text.length === state.doc.length
    ? { plan, since: ChangeSet.empty(state.doc.length).desc }
    : undefined
}

export const parsed = StateField.define<Parsed | undefined>({
  create: current,
  update(last, transaction) {
    const fresh = propsChanged(transaction, 'plan') && current(transaction.state)
    if (fresh) return fresh
    return last && transaction.docChanged
      ? { ...last, since: last.since.composeDesc(transaction.changes.desc) }
      : last
  },
})

export interface PlacedTag extends Range {
  tag: Tag
  opening: Range
  content: Range
  /** Empty when the element is never closed. */
  closing: Range
  /** The value of its `type` attribute. */
  type?: Range
}

/** Of items that are in text order and do not overlap, those that touch a range. */
function touching<Item>(items: readonly Item[], rangeOf: (item: Item) => Range, { from, to }: Range) {
  return items.slice(
    lastPassing(items, (item) => rangeOf(item).to < from) + 1,
    lastPassing(items, (item) => rangeOf(item).from <= to) + 1,
  )
}

/**
 * The parts of the plan that touch a range, at their places in the editor's present text. All structure comes from
 * the one parse that the checks use too, and the cost depends on the range, not on the plan.
 */
export function outlineIn(state: EditorState, range: Range) {
  const last = state.field(parsed)
  if (!last) return { fences: [], headings: [], steps: [], tags: [] }
  const { plan, since } = last
  const back = since.invertedDesc
  const then = { from: back.mapPos(range.from, -1), to: back.mapPos(range.to, 1) }
  const now = ({ from, to }: Range): Range => {
    const end = since.mapPos(to, -1)
    return { from: Math.min(since.mapPos(from, 1), end), to: end }
  }
  const grown = ({ from, to }: Range): Range => ({ from: since.mapPos(from, -1), to: since.mapPos(to, 1) })

  const placeTags = (tags: readonly Tag[]): PlacedTag[] =>
    touching(tags, (tag) => tag.range, then).flatMap((tag) => {
      const type = tag.attributes.get('type')
      const placed = {
        ...now(tag.range),
        tag,
        opening: now({ from: tag.range.from, to: tag.content.from }),
        content: grown(tag.content),
        closing: now({ from: tag.content.to, to: Math.max(tag.content.to, tag.range.to) }),
        type: type && grown(type.range),
      }
      return [placed, ...placeTags(tag.children)]
    })

  const head = plan.frontmatter?.range
  return {
    dialect: plan.dialect,
    frontmatter: head && head.from <= then.to && head.to >= then.from ? now(head) : undefined,
    fences: touching(plan.fences, (fence) => fence, then).map(now),
    headings: touching(plan.headings, (heading) => heading.range, then).map((heading) => ({
      ...now(heading.range),
      level: heading.level,
      end: since.mapPos(heading.end),
    })),
    steps: touching(plan.steps, (step) => step.range, then).map((step) => ({
      ...now(step.range),
      number: step.number,
      title: grown(step.titleRange),
    })),
    /** Each element before those inside it. */
    tags: 'tags' in plan ? placeTags(plan.tags) : [],
  }
}

export const outlineAt = (state: EditorState, at: number) => outlineIn(state, { from: at, to: at })
