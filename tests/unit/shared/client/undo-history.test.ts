import { expect, test } from 'vitest'
import { UndoHistory } from '#shared/client/undo-history'
import { applyChanges } from '#shared/plan/text'
import { seeded } from '../../../support/seeded'

/** A text with one person's history. Setting `text` is a change by someone else. */
function editing(text) {
  const history = new UndoHistory()
  const it = {
    text,
    change(changes, typedAt = undefined) {
      history.record(it.text, changes, typedAt)
      it.text = applyChanges(it.text, changes)
    },
    replace(words, insert, typedAt = undefined) {
      const from = it.text.indexOf(words)
      it.change([{ from, to: from + words.length, insert }], typedAt)
    },
    travel(direction = 'undo' as const) {
      const changes = history.travel(direction, it.text)
      return typeof changes === 'string' ? changes : (it.text = applyChanges(it.text, changes))
    },
  }
  return it
}

const task = (name) => `<task type="auto">\n  <name>${name}</name>\n  <done>It works.</done>\n</task>\n\n`
const plan = `# Plan\n\n${task('Measure')}${task('Evict')}${task('Announce')}The end\n`

test('an edit is undone and redone around what others wrote elsewhere', () => {
  const it = editing(plan)
  it.replace(task('Evict'), '')
  const theirs = (text) => text.replace('# Plan', '# A longer plan').replace('The end', 'Done')
  it.text = theirs(it.text)
  expect(it.travel()).toBe(theirs(plan))
  expect(it.travel()).toBe('nothing')
  expect(it.travel('redo')).toBe(theirs(plan.replace(task('Evict'), '')))
})

test('a burst of typing is one edit, even while a colleague types', () => {
  const it = editing(plan)
  it.replace('Measure', 'Measure r', 1000)
  it.text += 'Theirs\n'
  it.replace('Measure r', 'Measure reads', 1100)
  it.replace('Evict', 'Evict some', 2000)
  expect(it.travel()).toBe(`${plan.replace('Measure', 'Measure reads')}Theirs\n`)
  expect(it.travel()).toBe(`${plan}Theirs\n`)
})

test('an edit that is only partly there is left alone, and the one before it is next', () => {
  const it = editing(plan)
  it.replace('# Plan', '# My plan')
  it.change(
    ['Measure', 'Announce']
      .map((name) => it.text.indexOf(name))
      .map((at) => ({ from: at, to: at, insert: 'Do ' })),
  )
  it.text = it.text.replace('Do Announce', 'Tell')
  expect(it.travel()).toBe('overtaken')
  expect(it.travel()).toBe(plan.replace('Measure', 'Do Measure').replace('Announce', 'Tell'))
})

test('an edit that a checkout took back is not undone twice, and one that a stash returned is undone', () => {
  for (let seed = 0; seed < 500; seed++) {
    const { below, pick } = seeded(seed)
    const it = editing(plan)
    const from = below(plan.length)
    const to = Math.min(plan.length, from + pick([0, 1, task('Evict').length]))
    it.change([{ from, to, insert: pick(to > from ? ['', 'new'] : ['\n', 'e', task('Evict')]) }])
    const stashed = seed % 2 === 0
    it.text = stashed ? it.text : pick([plan, `Above\n${plan}`])
    expect(it.travel(), `seed ${seed}`).toBe(stashed ? plan : 'overtaken')
  }
})

test('a replacement in hundreds of places is undone as one', () => {
  const many = `Top\n\n${'a cat\n'.repeat(300)}`
  const it = editing(many)
  it.change([...many.matchAll(/cat/g)].map(({ index }) => ({ from: index, to: index + 3, insert: 'horse' })))
  it.text = `Above\n${it.text}`
  expect(it.travel()).toBe(`Above\n${many}`)
})
