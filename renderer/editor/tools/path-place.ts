import type { EditorState } from '@codemirror/state'
import { outlineAt } from '../outline'
import { yamlPlace } from './yaml-place'

const pathKeys = new Set(['files_modified', 'files_deleted', 'path', 'from', 'to'])
const pathTags = new Set(['files', 'read_first'])

/** Whether a position is in a key's value, an element or an `@` line that lists project paths. */
export function pathPlace(state: EditorState, at: number) {
  const line = state.doc.lineAt(at)
  const { frontmatter, tags } = outlineAt(state, at)
  if (frontmatter) {
    const { key, parent } = yamlPlace(state.doc, line)
    return pathKeys.has(key ?? parent ?? '')
  }
  return (
    /^\s*@\S*$/.test(line.text) ||
    tags.some(({ tag, content }) => pathTags.has(tag.name) && content.from <= at && at <= content.to)
  )
}
