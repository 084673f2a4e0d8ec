import { type FormattingTag, isFormattingTag } from '#shared/blocks/formatting-tags'
import type { Range } from '#shared/plan/text'
import { lineAt, markup, type Part, standIn, styled } from '../parts'
import { lineBreak } from '../widgets/label'

const looks: Record<FormattingTag, string> = {
  b: 'cm-strong',
  strong: 'cm-strong',
  i: 'cm-emphasis',
  em: 'cm-emphasis',
  kbd: 'cm-key',
  sub: 'cm-sub',
  sup: 'cm-sup',
  summary: 'cm-summary',
}

/**
 * Draws the tags that only format, where they come in pairs and have no attributes. Any other stays as it is written:
 * it may be a type, a placeholder, or something that the agent is to write. Nothing in `<details>` is folded.
 */
export function htmlParts(tags: Range[], text: string): Part[] {
  const open = new Map<string, Range>()
  return tags.flatMap((tag): Part[] => {
    const source = text.slice(tag.from, tag.to)
    // A sentence about the tag has spaces around it.
    if (/^<br ?\/?>$/.test(source) && !/^ <.*> \p{Ll}/u.test(text.slice(tag.from - 1, tag.to + 2)))
      return [standIn(tag, lineBreak)]
    if (/^<\/?details>$/.test(source) && (tag.from === 0 || text[tag.from - 1] === '\n')) {
      if ((text[tag.to] ?? '\n') === '\n')
        return [lineAt(tag.from, 'cm-thin cm-details-edge'), markup(tag, tag)]
      if (text.startsWith('<summary>', tag.to))
        return [lineAt(tag.from, 'cm-details-top'), markup(tag, tag, 'cm-html')]
    }
    const [, closes, name = ''] = /^<(\/?)(\w+)>$/.exec(source) ?? []
    const look = isFormattingTag(name) && looks[name]
    const opening = open.get(name)
    if (look && !closes) open.set(name, tag)
    if (!look || !closes || !opening || opening.to === tag.from) return []
    open.delete(name)
    const whole = { from: opening.from, to: tag.to }
    return [styled(whole, look), markup(opening, whole, 'cm-html'), markup(tag, whole, 'cm-html')]
  })
}
