import type { EditorState } from '@codemirror/state'
import { EditorView, hoverTooltip, type Tooltip } from '@codemirror/view'
import type { Definition } from '#shared/checks/model'
import type { Located, Range } from '#shared/plan/text'
import { planTags, taskTypes } from '#shared/plan/tags/vocabulary'
import { button, element } from '../element'
import { outlineAt } from '../outline'
import { propsOf } from '../props'
import { isOwnChange } from '../shared-text'
import { yamlPlace } from './yaml-place'

/** The match of a pattern around a position. */
function wordAt({ doc }: EditorState, at: number, pattern: RegExp): Located | undefined {
  const start = Math.max(0, at - 200)
  for (const { 0: value, index } of doc.sliceString(start, at + 200).matchAll(pattern)) {
    const range = { from: start + index, to: start + index + value.length }
    if (range.from <= at && at <= range.to) return { value, range }
  }
  return undefined
}

const card = ({ from, to }: Range, content: () => HTMLElement): Tooltip => ({
  pos: from,
  end: to,
  create: () => ({ dom: element('div', 'cm-card', content()), offset: { x: -12, y: 4 } }),
})

const explain = (range: Range, name: string, help?: string) =>
  help
    ? card(range, () =>
        element('div', 'cm-card-section', element('code', 'cm-card-name', name), element('p', '', help)),
      )
    : null

function vocabularyHelp(state: EditorState, at: number) {
  const word = wordAt(state, at, /[\w-]+(?::[\w-]+)?/g)
  const { dialect, frontmatter, tags } = outlineAt(state, at)
  if (!word || dialect !== 'gsd') return null
  const { value, range } = word
  if (frontmatter) {
    const { start, key, keys } = yamlPlace(state.doc, state.doc.lineAt(at))
    const known = keys.find(({ name }) => name === key)
    return known && (range.from === start || known.values?.includes(value))
      ? explain(range, known.name, known.help)
      : null
  }
  if (tags.some(({ type }) => type?.from === range.from))
    return explain(range, value, taskTypes.find(({ name }) => name === value)?.help)
  const namesTag = tags.some(
    ({ opening, closing }) => opening.from + 1 === range.from || closing.from + 2 === range.from,
  )
  return namesTag ? explain(range, `<${value}>`, planTags.find(({ name }) => name === value)?.help) : null
}

async function definitionAt(state: EditorState, at: number) {
  const word = wordAt(state, at, /[A-Za-z\d]+(?:[.-][A-Za-z\d]+)+/g)
  if (!word || !/\d/.test(word.value)) return undefined
  const definition = (await propsOf(state).project?.definitions())?.find(({ id }) => id === word.value)
  return definition && { definition, range: word.range }
}

const kindNames: Record<Definition['kind'], string> = {
  requirement: 'Requirement',
  decision: 'Decision',
  plan: 'Plan',
}

async function definitionHelp(view: EditorView, at: number) {
  const found = await definitionAt(view.state, at)
  if (!found) return null
  const { kind, id, text, path, line } = found.definition
  return card(found.range, () =>
    button(
      'cm-card-section cm-card-link',
      () => propsOf(view.state).project?.open(found.definition),
      element('span', 'cm-card-head', element('span', 'cm-badge cm-info', id), kindNames[kind]),
      element('span', '', text),
      element('span', 'cm-card-source', `Open ${path.split(/[\\/]/).at(-1)}, line ${line}`),
    ),
  )
}

export const help = [
  hoverTooltip(async (view, at) => vocabularyHelp(view.state, at) ?? definitionHelp(view, at), {
    hideOn: isOwnChange,
    hoverTime: 400,
  }),
  EditorView.domEventHandlers({
    click(event, view) {
      const at = (event.ctrlKey || event.metaKey) && view.posAtCoords(event)
      if (typeof at === 'number')
        void definitionAt(view.state, at).then(
          (found) => found && propsOf(view.state).project?.open(found.definition),
        )
    },
  }),
]
