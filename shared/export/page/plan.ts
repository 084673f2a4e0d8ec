import { hasTextBesideFields, summarise, type SummaryItem } from '../../blocks/frontmatter-summary'
import { counted } from '../../checks/wording'
import type { Frontmatter, Plan } from '../../plan/model'
import type { Context } from './context'
import { element, spellOut } from './escape'
import { codeBlock, fold } from './figures'
import { markdownHtml } from './markdown'
import { tagsHtml } from './tags'

const itemHtml = (name: string) => (item: SummaryItem) =>
  `<${name} dir="auto">${item.map(({ text, look }) => element('span', text, look)).join('')}</${name}>`

function frontmatterHtml(plan: Plan, frontmatter: Frontmatter, { later }: Context) {
  const { facts, rows } = summarise(plan)
  const source = plan.text.slice(frontmatter.range.from, frontmatter.range.to)
  const open = hasTextBesideFields(plan.text, frontmatter) || spellOut(source) !== source
  const rowsHtml = rows.map(
    ({ label, items, minor }) =>
      `<div class="field${minor ? ' minor' : ''}">${element('div', label, 'label')}<ul>${items.map(itemHtml('li')).join('')}</ul></div>`,
  )
  const size = counted(source.split('\n').length, 'line')
  const yaml = later(() => codeBlock(source, '', 'yaml'))
  const pointer = open ? '' : element('p', `All ${size} follow the plan.`, 'paper meta')
  return {
    summary: `<div class="summary"><p>${facts.map(itemHtml('span')).join(' · ')}</p>${rowsHtml.join('')}${fold(`All ${size}`, yaml, open)}${pointer}</div>`,
    // Paper cannot be unfolded.
    appendix: open ? '' : `<div class="paper"><h2>Frontmatter</h2>${yaml}</div>`,
  }
}

/** The plan, drawn as the window draws it. */
export function planHtml(plan: Plan, context: Context): string {
  const { text, frontmatter } = plan
  const range = { from: frontmatter?.range.to ?? 0, to: text.length }
  const body =
    plan.dialect === 'gsd'
      ? tagsHtml(text, range, plan.tags, context)
      : markdownHtml(text.slice(range.from), context)
  if (!frontmatter) return body
  const { summary, appendix } = frontmatterHtml(plan, frontmatter, context)
  return markdownHtml(text.slice(0, frontmatter.range.from), context) + summary + body + appendix
}
