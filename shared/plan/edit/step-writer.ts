import { lineEnd, lineStart, oneLine } from '../lines'
import type { Step } from '../model'
import { pathsIn, splitTarget } from '../markdown/step-files'
import { leadOf, withoutLead } from '../markdown/step-lead'
import { insertAt, replace, type TextChange } from '../text'
import { quoteYaml } from '../frontmatter/yaml-repair'

/** Writes steps in one notation. All new text is untrusted; wording comes as one line. */
export interface StepWriter {
  /** What goes between two steps when the plan gives no example. */
  separator: string
  retitle(step: Step, wording: string): TextChange[]
  setField(step: Step, name: string, value: string): TextChange[]
  /** A new step, written like `model`. */
  create(wording: string, label: string | undefined, model: Step | undefined): string
}

/** One line that stays text wherever Markdown finds it. */
export const inertMarkdown = (value: string) =>
  oneLine(value)
    .replace(
      /^(?=#|>|[-+*](?: |$)|[-*_ ]{2,}$|```|~~~|\[ ?.?\ufe0f? ?\]|\[US\d+\]|[:：.)]|\d+[.)](?: |$))/,
      '\\',
    )
    .replace(/(?<= )(?=#+$)/, '\\')
    .replace(/`[^`]*`|<(?=!--|\/?(?:tasks?|feature|objective|execution_context)\b)/g, (match) =>
      match === '<' ? '&lt;' : match,
    )

const isBracket = (text: string, { label }: Step) =>
  label !== undefined && /^\s?\\?[\]］】]/.test(text.slice(label.range.to, label.range.to + 3))
const opensBold = (lead: string) => lead.split('**').length % 2 === 0

function titleAfter(lead: string, wording: string): string {
  const title = withoutLead(
    wording,
    /[\p{L}\p{N}\]]/u.test(lead) && leadOf(lead.replace(/^#+ /, '')).form !== 'phase',
  )
  return inertMarkdown(opensBold(lead) ? title.replace(/\*{2,}|\*$/g, '') || '…' : title)
}

export function markdownWriter(text: string, steps: readonly Step[], firstLead: string): StepWriter {
  const leadText = (step: Step) => text.slice(step.range.from, step.titleRange.from)
  const targetOf = (step: Step) => step.fields.find(({ name }) => name === 'target')
  const first = steps[0]
  return {
    separator: first && /^\s*(?:#|\*\*|\p{L})/u.test(leadText(first)) ? '\n\n' : '\n',

    retitle(step, wording) {
      const { titleRange, files } = step
      const lead = leadText(step)
      let title = titleAfter(lead, wording)
      if (step.title === '' && !/(?:\s|\*\*)$/.test(lead))
        title = `${step.label?.range.to === titleRange.from ? ':' : ''} ${title}`
      if (!isBracket(text, step)) return [replace(titleRange, title)]
      const target = targetOf(step)
      const arrow = splitTarget(title)
      if (arrow && target && text.startsWith('**', titleRange.to))
        return [
          replace(titleRange, title.slice(0, arrow.titleLength) || '…'),
          replace(target.range, title.slice(arrow.targetFrom).trimStart()),
        ]
      if (arrow) return [replace({ from: titleRange.from, to: (target?.range ?? titleRange).to }, title)]
      // Files that only the old title named would go with it.
      const kept =
        target || pathsIn(title, 0).length > 0 ? [] : files.filter(({ range }) => range.to <= titleRange.to)
      return [
        replace(
          titleRange,
          kept.length > 0 ? `${title} → ${kept.map(({ value }) => value).join(', ')}` : title,
        ),
      ]
    },

    setField(step, name, value) {
      const safe = inertMarkdown(value)
      const targeted = isBracket(text, step) && (name === 'files' || name === 'target')
      const field = targeted ? targetOf(step) : step.fields.find((other) => other.name === name)
      if (field) return [replace(field.range, safe)]
      if (targeted) return [insertAt(step.titleRange.to, ` → ${safe}`)]
      const marker = /^\s*(?:[-+*]|\d+[.)])\s+/.exec(leadText(step))?.[0]
      const start = marker ? `\n${marker.replace(/\S/g, ' ')}- ` : isBracket(text, step) ? '\n    ' : '\n\n'
      const label = name.charAt(0).toUpperCase() + name.slice(1).replace(/[_-]/g, ' ')
      return [insertAt(step.range.to, `${start}**${label}:** ${safe}`)]
    },

    create(wording, label, model) {
      if (!model) return firstLead.replace('1', label ?? '1') + titleAfter('', wording)
      const own = model.label?.range
      const written =
        own && label
          ? text.slice(model.range.from, own.from) + label + text.slice(own.to, model.titleRange.from)
          : leadText(model)
      // The model's state and notes are its own.
      const lead = written
        .replace(
          /\[(?:P|US\d+)\]\s+|\s?[(（][^()（）]*[)）](?=[:：])|\(\d{4}-[^()]*\)\s+|[✅✓✔☑]\ufe0f?\s*(?!\])/gu,
          '',
        )
        .replace(/^(\s*(?:[-+*]|\d+[.)])\s+)\[ ?[^\]]?\ufe0f? ?\]\\?\*?/u, '$1[ ]')
        .replace(/(?<=^#+ \W*\[)[a-z]{3,6}(?=\\?\])/i, 'MODIFY')
        .replace(/(?<=[\p{L}\p{N}])$/u, ':')
        .replace(/(?<=[:.\]])$/, ' ')
      const underline =
        lead.trim() === '' || /^\p{L}|^\d/u.test(lead)
          ? /^\n[=-]{3,}(?=\s|$)/.exec(text.slice(lineEnd(text, model.titleRange.to), model.range.to))
          : null
      return lead + titleAfter(lead, wording) + (opensBold(lead) ? '**' : '') + (underline?.[0] ?? '')
    },
  }
}

/** Cursor's to-dos, which are YAML. */
export function todoWriter(text: string, steps: readonly Step[]): StepWriter {
  const inBlock = /^\s*-/.test(text.slice(steps[0]?.range.from, steps[0]?.titleRange.from))
  const ids = new Set([...text.matchAll(/\bid: *["']?(todo-\d+)/g)].map((match) => match[1]))
  return {
    separator: inBlock ? '\n' : ', ',
    retitle: (step, wording) => [replace(step.titleRange, quoteYaml(wording))],
    setField(step, name) {
      throw new RangeError(`Step ${step.number} is a to-do, which has no ${name}. Edit its text instead.`)
    },
    create(wording, _, model) {
      const lead = model ? text.slice(model.range.from, model.titleRange.from) : ''
      const dash =
        model && inBlock
          ? `${text.slice(lineStart(text, model.range.from), text.indexOf('-', model.range.from))}- `
          : ''
      if (!lead.includes('content')) return dash + quoteYaml(wording)
      let number = steps.length + 1
      while (ids.has(`todo-${number}`)) number++
      ids.add(`todo-${number}`)
      const fields = [`id: todo-${number}`, `content: ${quoteYaml(wording)}`, 'status: pending']
      return inBlock ? dash + fields.join(`\n${' '.repeat(dash.length)}`) : `{ ${fields.join(', ')} }`
    },
  }
}
