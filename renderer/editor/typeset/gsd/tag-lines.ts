import type { Line, Text } from '@codemirror/state'
import { hasTitle } from '#shared/blocks/tag-roles'
import type { Range } from '#shared/plan/text'
import { isBlank, linesIn } from '../../line-lead'
import { lineAt, type Part } from '../parts'
import { clip } from '../ranges'
import { type DrawnTag, endsLine, opensLine } from './tag-markup'

const isOn = (line: Line, { from, to }: Range) => line.from <= from && to <= line.to

/** Enough to tell an empty element from one that says something. */
const hasContent = (doc: Text, { content: { from, to } }: DrawnTag) =>
  !isBlank(doc.sliceString(from, Math.min(to, from + 200)))

/** The badges of a longer opening tag would not fit beside the title, and take a line of their own. */
const longestBeside = 80

/** The class of a line that holds nothing but an element's opening tag. */
function openingClass(doc: Text, drawn: DrawnTag) {
  const { role, tag, opening } = drawn
  if (role === 'task')
    return hasTitle(tag) && opening.to - opening.from <= longestBeside ? 'cm-task-opening' : ''
  if (role === 'section' || role === 'subsection' || role === 'part') return ''
  if (tag.attributes.size > 0 || !hasContent(doc, drawn)) return ''
  return role === 'field' ? 'cm-label-line' : 'cm-tag-line cm-tag-opens'
}

function classesOf(doc: Text, drawn: DrawnTag, line: Line) {
  const { role, opening, closing, asWritten } = drawn
  const [opens, closes] = [isOn(line, opening), isOn(line, closing)]
  const alone = (range: Range) => !asWritten && opensLine(doc, range) && endsLine(doc, range)
  const classes = [
    opens && alone(opening) && openingClass(doc, drawn),
    closes && alone(closing) && 'cm-tag-line',
  ]
  if (role === 'task') classes.push('cm-task-line', opens && 'cm-task-first', closes && 'cm-task-last')
  // A field that starts after the title, on its line, leaves that line where it is.
  if (role === 'field' && (!opens || opensLine(doc, opening)))
    classes.push('cm-field-line', closes && 'cm-field-last')
  if (role === 'title') classes.push('cm-title-line')
  if (role === 'section' && opens && !asWritten) classes.push('cm-section-line')
  // A label is level with the first words of its field.
  if (role === 'field' && line.from === opening.to + 1 && isBlank(line.text) && hasContent(doc, drawn))
    classes.push('cm-tag-line cm-tag-opens')
  return classes
}

/** The classes that draw a task as a box with a column of labels, and take the room from lines that hold only a tag. */
export function tagLineParts(doc: Text, tags: DrawnTag[], lines: Range): Part[] {
  return tags.flatMap((drawn) => {
    const { role, opening, closing } = drawn
    const spans = role === 'task' || role === 'field' || role === 'title' ? [drawn] : [opening, closing]
    return spans.flatMap((range) =>
      Array.from(linesIn(doc, clip(range, lines))).flatMap((line) => {
        const className = classesOf(doc, drawn, line).filter(Boolean).join(' ')
        return className ? lineAt(line.from, className) : []
      }),
    )
  })
}
