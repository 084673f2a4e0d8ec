import { childOf } from '../read/gsd-steps'
import { lineStart, opensLine, trimmed } from '../lines'
import type { Step, Tag } from '../model'
import { pathsIn, splitTarget } from '../markdown/step-files'
import { editedElement } from './step-form'
import { withoutLead } from '../markdown/step-lead'
import type { StepWriter } from './step-writer'
import { applyChanges, insertAt, replace, type TextChange } from '../text'
import { escapeTagText, taskSkeleton } from '../tags/vocabulary'

const indentAt = (text: string, offset: number) =>
  opensLine(text, offset) ? text.slice(lineStart(text, offset), offset) : ''

/** In a task, an arrow names a target only when paths follow it. */
function titleAndFiles(wording: string): { title: string; files?: string } {
  const arrow = splitTarget(wording)
  const paths = arrow?.titleLength ? pathsIn(wording.slice(arrow.targetFrom), 0) : []
  if (paths.length === 0) return { title: withoutLead(wording) }
  return {
    title: withoutLead(wording.slice(0, arrow?.titleLength)),
    files: paths.map(({ value }) => value).join(', '),
  }
}

function setChild(text: string, task: Tag, name: string, value: string): TextChange {
  const sibling = task.children[0]
  const indent = sibling ? indentAt(text, sibling.range.from) : `${indentAt(text, task.range.from)}  `
  const content = escapeTagText(value.trim()).replace(/\n(?=.)/g, `\n${indent}  `)
  const child = childOf(task, name)
  if (child) return replace(trimmed(text, editedElement(text, child).content), content)
  const closed = task.children.filter((tag) => tag.closed)
  const after =
    name === 'name' ? undefined : name === 'files' ? closed.find((tag) => tag.name === 'name') : closed.at(-1)
  return insertAt(after?.range.to ?? task.content.from, `\n${indent}<${name}>${content}</${name}>`)
}

export function taskWriter(text: string): StepWriter {
  function retitle({ tag, titleRange, label }: Step, wording: string): TextChange[] {
    if (!tag) return []
    const { title, files } = titleAndFiles(wording)
    const changes = files ? [setChild(text, tag, 'files', files)] : []
    const inAttribute =
      titleRange.to < tag.content.from && (tag.attributes.has('name') || tag.attributes.has('title'))
    if (!inAttribute && !childOf(tag, 'name')) return [setChild(text, tag, 'name', title), ...changes]
    const gap = label?.range.to === titleRange.from ? ': ' : text[titleRange.from - 1] === ':' ? ' ' : ''
    const safe = escapeTagText(title)
    return [
      replace(
        titleRange,
        gap + (inAttribute ? safe.replaceAll('"', '&quot;').replaceAll("'", '&#39;') : safe),
      ),
      ...changes,
    ]
  }

  return {
    separator: '\n\n',
    retitle,
    setField: ({ tag }, name, value) => (tag ? [setChild(text, tag, name, value)] : []),
    create(wording, label, model) {
      const { title, files = '' } = titleAndFiles(wording)
      const name = model?.tag && childOf(model.tag, 'name')
      const written =
        model?.label && name ? { ...model.label.range, lead: trimmed(text, name.content).from } : undefined
      const lead =
        label === undefined
          ? ''
          : written && model?.title
            ? text.slice(written.lead, written.from) + label + text.slice(written.to, model.titleRange.from)
            : `Task ${label}: `
      let skeleton = taskSkeleton(model?.tag?.name === 'feature' ? 'tdd' : 'auto', 0, title)
      const [leadAt, filesAt] = [skeleton.indexOf('Task 0: '), skeleton.indexOf('</files>')]
      skeleton = applyChanges(skeleton, [
        replace({ from: leadAt, to: leadAt + 8 }, lead),
        insertAt(filesAt, escapeTagText(files)),
      ])
      if (model?.tag?.name === 'feature')
        skeleton = skeleton.replace(/^<task.*/, '<feature>').replace(/task>$/, 'feature>')
      const indent = model?.tag ? indentAt(text, model.tag.range.from) : ''
      return indent + skeleton.replaceAll('\n', `\n${indent}`)
    },
  }
}
