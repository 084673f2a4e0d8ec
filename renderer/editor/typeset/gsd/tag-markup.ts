import type { Text } from '@codemirror/state'
import { attributesIn, hasTitle, pauseOf, type TagRole } from '#shared/blocks/tag-roles'
import type { Range } from '#shared/plan/text'
import { isBlank } from '../../line-lead'
import type { PlacedTag } from '../../outline'
import { markup, type Part, standIn, styled } from '../parts'
import { Label } from '../widgets/label'

export interface DrawnTag extends PlacedTag {
  role: TagRole
  /** Its tags are unknown or broken, and show as they are. */
  asWritten: boolean
}

const space = new Label(' ', '')
const span = (from: number, length: number): Range => ({ from, to: from + length })

export const opensLine = (doc: Text, { from }: Range) => isBlank(doc.sliceString(doc.lineAt(from).from, from))
export const endsLine = (doc: Text, { to }: Range) => isBlank(doc.sliceString(to, doc.lineAt(to).to))

/** The tag's own name is the label, so that a finding, a thread or a search hit can mark it. */
function labelParts(owner: DrawnTag): Part[] {
  const { from } = owner.opening
  return [
    markup(span(from, 1), owner),
    styled(span(from + 1, 1), 'cm-tag-initial'),
    ...Array.from(owner.tag.name.matchAll(/[_-]/g), ({ index }) =>
      standIn(span(from + 1 + index, 1), space, owner),
    ),
  ]
}

/** Each attribute is a badge. Only a task's `type` goes without its name. */
function attributeParts(owner: DrawnTag, { from }: Range, text: string): Part[] {
  return attributesIn(text).flatMap(({ index, written, type }) => {
    const whole = span(from + index, written.length)
    if (owner.role !== 'task' || !type) return styled(whole, 'cm-tag-badge')
    const pause = pauseOf(type)
    const before = span(whole.from, 'type="'.length + (pause?.prefix.length ?? 0))
    return [
      styled({ from: before.to, to: whole.to - 1 }, 'cm-tag-badge'),
      pause
        ? standIn(before, new Label(pause.words, 'cm-tag-badge cm-tag-pause'), owner)
        : markup(before, owner),
      markup(span(whole.to - 1, 1), owner),
    ]
  })
}

export function openingParts(doc: Text, drawn: DrawnTag): Part[] {
  const { opening, role, tag, asWritten } = drawn
  if (asWritten) return [styled(opening, 'cm-tag-written')]
  const name = span(opening.from, tag.name.length + 1)
  const rest = { from: name.to, to: opening.to - 1 }
  const attributes = attributeParts(drawn, rest, doc.sliceString(rest.from, rest.to))
  const end = markup(span(rest.to, 1), drawn)
  const bare = rest.from === rest.to
  const whole = (className: string, range = opening) => styled(range, className, undefined, 'cell')

  if (role === 'title' || role === 'command') {
    if (!bare) return [styled(opening, 'cm-tag-written')]
    return [markup(opening, drawn, endsLine(doc, opening) ? 'cm-tag-after' : `cm-tag-before cm-tag-${role}`)]
  }
  if (role === 'task' && hasTitle(tag))
    return [
      whole('cm-task-badges'),
      markup(bare ? name : span(name.from, tag.name.length + 2), drawn),
      ...attributes,
      end,
    ]
  const label = [...labelParts(drawn), ...attributes, end]
  // A second field on one line is labelled in the text.
  if (role === 'field' && opensLine(doc, opening))
    return [whole('cm-tag-label cm-field-label', bare ? opening : name), ...label]
  const place =
    (opensLine(doc, opening) ? '' : ' cm-label-within') + (endsLine(doc, opening) ? '' : ' cm-label-followed')
  return [whole(`cm-tag-label cm-${role === 'field' ? 'part' : role}-label${place}`), ...label]
}

/** Closing tags that stand side by side, as in `</automated></verify>`, come and go as one. */
export function closingParts(doc: Text, tags: DrawnTag[]): Part[] {
  const parts: Part[] = []
  const runs: (Range & { owner: Range })[] = []
  for (const drawn of tags.toSorted((a, b) => a.closing.from - b.closing.from)) {
    const last = runs.at(-1)
    if (drawn.asWritten) parts.push(styled(drawn.closing, 'cm-tag-written'))
    else if (last?.to === drawn.closing.from) Object.assign(last, { to: drawn.closing.to, owner: drawn })
    else runs.push({ ...drawn.closing, owner: drawn })
  }
  return [
    ...parts,
    ...runs.map((run) => markup(run, run.owner, endsLine(doc, run) ? 'cm-tag-after' : 'cm-tag-written')),
  ]
}
