import { openSearchPanel, SearchQuery, setSearchQuery } from '@codemirror/search'
import { expect, test } from 'vitest'
import { createRelativePositionFromTypeIndex } from 'yjs'
import { parsePlan } from '#shared/plan/parse'
import { pinAnchor } from '#shared/review/anchors/anchors'
import { textOf } from '#shared/review/documents'
import { diagramSaysMore, foldedLines, foldState, setFold } from '../../../renderer/editor/folds/fold-state'
import { peopleInside } from '../../../renderer/editor/folds/people-inside'
import { propsOf } from '../../../renderer/editor/props'
import { find } from '../../../renderer/editor/tools/find'
import { arrive, gsdPlan, rangeOf, stateOf, withProps } from './state'

const chart = 'flowchart LR\n  A --> B\n'
const text = `${gsdPlan}\n\`\`\`mermaid\n${chart}\`\`\`\n\nThe end.\n`
const opened = (state) => state.field(foldState).flatMap(({ kind, open }) => (open ? kind : []))
const anchorAt = (state, words) => pinAnchor(propsOf(state).doc, rangeOf(state, words))
const threadAt = (state, words) => ({ id: words, target: { kind: 'text', anchor: anchorAt(state, words) } })

const reasons = {
  'a thread': (state, words) => withProps(state, { threads: [threadAt(state, words)] }),
  "another program's write": (state, words) => withProps(state, { outside: [anchorAt(state, words)] }),
  "a colleague's typing": (state, words) => arrive(state, { ...rangeOf(state, words), insert: 'x' }),
  'the caret': (state, words) => state.update({ selection: { anchor: rangeOf(state, words).to } }).state,
  'a search hit'(state, search) {
    const view = {
      state,
      plugin: () => null,
      dispatch: (spec) => (view.state = view.state.update(spec).state),
    }
    openSearchPanel(view)
    return view.state.update({ effects: setSearchQuery.of(new SearchQuery({ search })) }).state
  },
}

test.each(Object.keys(reasons))('%s opens the fold that it is in, and no other', (reason) => {
  const after = (words) => opened(reasons[reason](stateOf(text, { mode: 'review', extensions: find }), words))
  expect(after('autonomous')).toEqual(['frontmatter'])
  expect(after('A --> B')).toEqual(['diagram'])
  expect(after('The end')).toEqual([])
})

test.each([
  ['wave: 2', 'wave: 2 # push to main', 'frontmatter'],
  ['wave: 2', 'wave: push to main\nwave: 2', 'frontmatter'],
  ['wave: 2', 'wave: 2\nnote: | # push to main\n  Fine.', 'frontmatter'],
  ['wave: 2', 'wave: &push-to-main 2', 'frontmatter'],
  ['wave: 2', 'wave: [push to main', 'frontmatter'],
  ['true\n---', 'true\n--- push to main', 'frontmatter'],
  ['04-checkout', '04-check\u200bout', 'frontmatter'],
  ['A --> B', 'A[\u202e] --> B', 'diagram'],
  ['```mermaid', '```mermaid push to main', 'diagram'],
])('%j as %j is open from the start', (before, after, kind) => {
  expect(opened(stateOf(text.replace(before, after), { mode: 'review' }))).toEqual([kind])
})

test('a finding opens a diagram, and brings its own line out of the frontmatter', () => {
  let state = stateOf(text, { mode: 'review' })
  const findings = ['wave', '2\ndepends', 'A --> B', 'The end'].map((words) => ({
    anchor: anchorAt(state, words),
  }))
  state = reasons['the caret'](withProps(state, { findings }), 'wave')
  expect(opened(state)).toEqual(['diagram'])
  const [above, below, more] = foldedLines(state, state.field(foldState)[0])
  expect([above.from, state.sliceDoc(above.to, below.from), more]).toEqual([0, '\nwave: 2\n', undefined])
})

test('a fold stays open when its reason goes, and closed by hand until a new one comes', () => {
  let state = stateOf(text, { mode: 'review' })
  const [first, second] = [threadAt(state, 'wave'), threadAt(state, 'autonomous')]
  state = withProps(state, { threads: [first] })
  expect(opened(withProps(state, { threads: [] }))).toEqual(['frontmatter'])
  state = state.update({ effects: setFold.of({ at: 0, open: false }) }).state
  expect(opened(withProps(state, { threads: [{ ...first }] }))).toEqual([])
  expect(opened(withProps(state, { threads: [first, second] }))).toEqual(['frontmatter'])
})

test('a fold keeps its state while the text above it changes', () => {
  let state = stateOf(text, { mode: 'review' }).update({ effects: diagramSaysMore.of(chart) }).state
  state = arrive(state, { ...rangeOf(state, 'Make it'), insert: 'Keep\nit' })
  state = withProps(state, { plan: parsePlan(state.doc.toString()) })
  expect(opened(state)).toEqual(['diagram'])
  const { from, to } = state.field(foldState)[1]
  expect(state.sliceDoc(from, to)).toBe(`\`\`\`mermaid\n${chart}\`\`\``)
})

test('a fold counts the other people whose cursors it hides', () => {
  const state = stateOf(text, { mode: 'review' })
  const { awareness, doc } = propsOf(state)
  const at = (words) => ({
    cursor: { head: createRelativePositionFromTypeIndex(textOf(doc), rangeOf(state, words).from) },
  })
  awareness.setLocalState(at('wave'))
  awareness.getStates().set(1, at('A --> B')).set(2, at('The end')).set(3, { cursor: null })
  expect(state.field(foldState).map((fold) => peopleInside(state, fold))).toEqual([0, 1])
})
