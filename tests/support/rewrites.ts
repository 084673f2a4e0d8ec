import * as Y from 'yjs'
import { parsePlan } from '#shared/plan/parse'
import { createAnchor } from '#shared/review/anchors/anchors'
import { diffText } from '#shared/review/text/diff'
import { changeText, textOf } from '#shared/review/documents'
import { anchorStep, locateTarget } from '#shared/review/anchors/targets'
import { seeded } from './seeded'

// A rewrite moves words that know where they came from, so the right place of every anchor is known without a diff.

const isWord = ({ text }) => /\S/.test(text)

/** The plan as blocks of tokens. The movable ones are its steps, or else its paragraphs. */
function blocksOf(plan) {
  const { text, steps } = plan
  const ranges =
    steps.length > 2
      ? steps.map(({ range }) => range)
      : [...text.matchAll(/(?:.+\n)*.+/g)].map((match) => ({
          from: match.index,
          to: match.index + match[0].length,
        }))
  const labels = new Map(steps.flatMap(({ label }) => (label ? [[label.range.from, label]] : [])))
  const tokensIn = (from, to) =>
    [...text.slice(from, to).matchAll(/\s+|\d+|[^\s\d]+/g)].map((match) => {
      const origin = from + match.index
      return {
        text: match[0],
        origin,
        length: match[0].length,
        label: labels.get(origin)?.value === match[0],
      }
    })
  const blocks = ranges.flatMap(({ from, to }, index) => [
    { tokens: tokensIn(ranges[index - 1]?.to ?? 0, from) },
    { tokens: tokensIn(from, to), movable: true },
  ])
  return [...blocks, { tokens: tokensIn(ranges.at(-1)?.to ?? 0, text.length) }]
}

const slotsOf = (blocks) => blocks.flatMap((block, index) => (block.movable ? [index] : []))

export const rewrites = {
  /** One word in four, in a third of the lines. Never to a word close by, which nobody could tell from that word moving. */
  reword(blocks, random) {
    const tokens = blocks.flatMap((block) => block.tokens)
    const words = tokens.filter(({ text }) => /^\p{L}+$/u.test(text))
    const original = tokens.map(({ text }) => text)
    let chosen = false
    for (const [index, token] of tokens.entries()) {
      if (token.text.includes('\n')) chosen = random(3) === 0
      if (!chosen || !/^\p{L}+$/u.test(token.text) || /^(?:task|step|phase)$/i.test(token.text) || random(4))
        continue
      const { text } = words[random(words.length)]
      if (!original.slice(Math.max(0, index - 8), index + 9).includes(text))
        Object.assign(token, { text, reworded: true })
    }
  },
  reorder(blocks, random) {
    const slots = slotsOf(blocks)
    const order = slots.map((slot) => blocks[slot])
    for (let moves = 1 + random(3); moves > 0; moves--)
      order.splice(random(order.length), 0, ...order.splice(random(order.length), 1))
    slots.forEach((slot, index) => (blocks[slot] = order[index]))
  },
  /** Not beside its original, where nobody could tell the two apart. */
  duplicate(blocks, random) {
    const slots = slotsOf(blocks)
    const source = slots[random(slots.length)]
    const places = slots.filter((slot) => slot !== source && slot !== source + 2)
    if (!places.length) return
    const tokens = blocks[source].tokens.map(({ text, label }) => ({ text, label }))
    blocks.splice(places[random(places.length)], 0, { tokens, movable: true }, { tokens: [{ text: '\n\n' }] })
  },
  rewrap(blocks, random) {
    const width = 50 + random(40)
    for (const { tokens } of blocks) {
      let column = 0
      tokens.forEach((token, index) => {
        const beforeWord = /^\p{Ll}/u.test(tokens[index + 1]?.text ?? '')
        if (beforeWord && /^(?: |\n *)$/.test(token.text)) token.text = column > width ? '\n  ' : ' '
        column = token.text.includes('\n') ? 0 : column + token.text.length
      })
    }
  },
  remove(blocks, random) {
    const slots = slotsOf(blocks)
    if (slots.length > 1) blocks.splice(slots[random(slots.length - 1)], 2)
  },
}

function rewritten(plan, kinds, random) {
  const blocks = blocksOf(plan)
  const labelsOf = () => blocks.flatMap((block) => block.tokens).filter(({ label }) => label)
  const inSequence = labelsOf().every(({ text }, index) => Number(text) === index + 1)
  for (const kind of kinds) rewrites[kind](blocks, random)
  if (inSequence)
    labelsOf().forEach((token, index) =>
      Object.assign(token, { text: `${index + 1}`, reworded: token.text !== `${index + 1}` }),
    )
  const tokens = blocks.flatMap((block) => block.tokens)
  let text = ''
  for (const token of tokens) {
    token.at = text.length
    text += token.text
  }
  return { text, words: tokens.filter(isWord) }
}

/** Anchors passages and steps, rewrites the plan as an agent would, and says where each anchor went. */
export function tryRewrite(text, kinds, seed) {
  const random = seeded(seed).below
  const before = parsePlan(text)
  const doc = new Y.Doc()
  textOf(doc).insert(0, text)
  const oldWords = blocksOf(before).flatMap((block) => block.tokens.filter(isWord))
  const picked = []
  for (let count = 0; count < 12; count++) {
    const first = random(oldWords.length)
    const line = oldWords
      .slice(first, first + 1 + random(12))
      .filter(({ origin }) => !text.slice(oldWords[first].origin, origin).includes('\n'))
    const range = { from: line[0].origin, to: line.at(-1).origin + line.at(-1).length }
    if (/\p{L}/u.test(text.slice(range.from, range.to)))
      picked.push({ range, target: { kind: 'text', anchor: createAnchor(doc, range) } })
  }
  for (let count = 0; count < 4 && before.steps.length > 2; count++) {
    const step = before.steps[random(before.steps.length)]
    if (step.title)
      picked.push({ range: step.titleRange, target: { kind: 'step', step: anchorStep(doc, before, step) } })
  }

  const next = rewritten(before, kinds, random)
  changeText(doc, diffText(text, next.text), 'agent')
  const after = parsePlan(textOf(doc).toJSON(), { level: before.levels[0]?.id })
  return picked.map(({ range, target }) => {
    const inRange = ({ origin, length }) => origin < range.to && origin + length > range.from
    const own = next.words.filter(inRange)
    const survives = own.length === oldWords.filter(inRange).length && !own.some(({ reworded }) => reworded)
    const place = locateTarget(doc, after, target)
    const covers = ({ at, text }) => at < place.range.to && at + text.length > place.range.from
    const right = () => (survives && target.kind === 'text' ? own.every(covers) : own.some(covers))
    const outcome = place === 'detached' ? 'detached' : right() ? 'right' : 'wrong'
    return { target, survives, outcome, place, own, text: next.text }
  })
}
