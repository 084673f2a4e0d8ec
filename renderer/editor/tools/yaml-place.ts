import type { Line, Text } from '@codemirror/state'
import { frontmatterKeys } from '#shared/plan/tags/vocabulary'
import { isBlank, leadOf, linesBeside } from '../line-lead'

/** Read from the lines alone, as frontmatter that is being typed is seldom valid YAML. */
export function yamlPlace(doc: Text, line: Line) {
  const keyOf = ({ text }: Line) => /^([\w-]+):/.exec(text.slice(leadOf(text).whole.length))?.[1]
  const { whole, marker } = leadOf(line.text)
  let parent: string | undefined
  for (const above of whole ? linesBeside(doc, line, -1) : [])
    if (!isBlank(above.text) && leadOf(above.text).whole.length < whole.length) {
      parent = keyOf(above)
      break
    }
  return {
    /** Where the line's key, or its list item, starts. */
    start: line.from + whole.length,
    key: keyOf(line),
    isItem: marker !== '',
    parent,
    /** The keys that may stand here. */
    keys: frontmatterKeys.filter((known) => known.parent === parent),
  }
}
