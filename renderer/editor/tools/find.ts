import {
  closeSearchPanel,
  findNext,
  findPrevious,
  getSearchQuery,
  replaceAll,
  replaceNext,
  search,
  searchKeymap,
  searchPanelOpen,
  SearchQuery,
  setSearchQuery,
} from '@codemirror/search'
import type { EditorState } from '@codemirror/state'
import { type Command, EditorView, keymap, type Panel, runScopeHandlers } from '@codemirror/view'
import { button, element, named } from '../element'
import { foldReasons } from '../fold-reasons'
import './find.css'

const mostCounted = 999
const pauseMs = 120

function tally(state: EditorState) {
  const query = getSearchQuery(state)
  if (!query.valid) return query.search ? 'Not a pattern' : ''
  const cursor = query.getCursor(state)
  let [count, current] = [0, 0]
  for (let match = cursor.next(); !match.done && count <= mostCounted; match = cursor.next()) {
    count++
    if (match.value.from === state.selection.main.from) current = count
  }
  const total = count > mostCounted ? `${mostCounted}+` : count
  return count === 0 ? 'No matches' : current ? `${current} of ${total}` : `${total} found`
}

const options = [
  { name: 'caseSensitive', sign: 'Aa', label: 'Match case' },
  { name: 'wholeWord', sign: 'W', label: 'Whole words' },
  { name: 'regexp', sign: '.*', label: 'Regular expression' },
] as const

function createPanel(view: EditorView): Panel {
  function setQuery(change: Partial<ConstructorParameters<typeof SearchQuery>[0]>) {
    const { search, replace, caseSensitive, wholeWord, regexp } = getSearchQuery(view.state)
    const query = new SearchQuery({
      search,
      replace,
      caseSensitive,
      wholeWord,
      regexp,
      literal: true,
      ...change,
    })
    view.dispatch({ effects: setSearchQuery.of(query) })
  }
  function field(label: string, name: 'search' | 'replace', onEnter: (event: KeyboardEvent) => Command) {
    const input = Object.assign(element('input', ''), {
      ariaLabel: label,
      placeholder: label,
      spellcheck: false,
    })
    input.addEventListener('input', () => setQuery({ [name]: input.value }))
    input.addEventListener('keydown', (event) => {
      if (event.key === 'Enter' && !event.isComposing && !event.ctrlKey && !event.metaKey)
        onEnter(event)(view)
    })
    return input
  }
  const tool = (sign: string, label: string, run: () => void) =>
    Object.assign(button('cm-find-tool', run, sign), { ariaLabel: label, title: label })

  const wanted = field('Find', 'search', ({ shiftKey }) => (shiftKey ? findPrevious : findNext))
  wanted.setAttribute('main-field', 'true')
  const replacement = field('Replace with', 'replace', () => replaceNext)
  const count = named(element('span', 'cm-find-count'), 'status', 'Matches')
  const toggles = options.map(({ name, sign, label }) => ({
    name,
    node: tool(sign, label, () => setQuery({ [name]: !getSearchQuery(view.state)[name] })),
  }))
  const replacing = element(
    'div',
    'cm-find-group',
    button('cm-action', () => replaceNext(view), 'Replace'),
    button('cm-action', () => replaceAll(view), 'Replace all'),
  )
  const finding = element(
    'div',
    'cm-find-group',
    count,
    ...toggles.map(({ node }) => node),
    tool('↑', 'Previous match', () => findPrevious(view)),
    tool('↓', 'Next match', () => findNext(view)),
    tool('×', 'Close', () => closeSearchPanel(view)),
  )
  const dom = named(
    element('div', 'cm-find', wanted, finding, replacement, replacing),
    'search',
    view.state.phrase('Find in the plan'),
  )
  dom.addEventListener('keydown', (event) => {
    if (event.isComposing || !runScopeHandlers(view, event, 'search-panel')) return
    event.preventDefault()
    event.stopPropagation()
  })

  let timer: number | undefined
  function show() {
    const query = getSearchQuery(view.state)
    if (wanted.value !== query.search) wanted.value = query.search
    if (replacement.value !== query.replace) replacement.value = query.replace
    for (const { name, node } of toggles) node.ariaPressed = String(query[name])
    replacement.hidden = replacing.hidden = view.state.readOnly
    // Counting reads the whole plan, so it waits for a pause.
    clearTimeout(timer)
    timer = window.setTimeout(() => (count.textContent = tally(view.state)), pauseMs)
  }
  return {
    dom,
    top: true,
    mount() {
      show()
      wanted.focus()
      wanted.select()
    },
    update: ({ transactions }) => transactions.length > 0 && show(),
    destroy: () => clearTimeout(timer),
  }
}

/** Several cursors, and a second dialog, are more than a plan needs. */
const unwanted = new Set(['Mod-d', 'Mod-Shift-l', 'Mod-Alt-g'])

const hitsInFolds = foldReasons.of((state, { from, to }) => {
  const query = searchPanelOpen(state) && getSearchQuery(state)
  return query && query.valid && !query.getCursor(state, from, to).next().done ? [`find ${query.search}`] : []
})

export const find = [
  hitsInFolds,
  search({
    createPanel,
    literal: true,
    scrollToMatch: (range) => EditorView.scrollIntoView(range, { yMargin: 80 }),
  }),
  keymap.of(searchKeymap.filter(({ key = '' }) => !unwanted.has(key))),
]
