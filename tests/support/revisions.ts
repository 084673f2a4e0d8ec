import { parsePlan } from '#shared/plan/parse'
import { editSteps } from '#shared/plan/edit/step-edits'
import { applyChanges } from '#shared/plan/text'
import { createAnchor } from '#shared/review/anchors/anchors'
import { draftsFor } from '#shared/review/requests/commands'
import { followUp } from '#shared/review/round-two/follow-up'
import { asThread, docOf } from './review'
import { seeded } from './seeded'

// Makes requests on a plan, and plays an agent whose answer to each is known: so the right outcome needs no diff.

export const requestKinds = ['retitle', 'replace', 'strike', 'delete', 'add', 'move']
export const answers = ['exact', 'exact, and more', 'other words', 'ignored', 'ignored, and more']

const phrases = ['Use a sliding window', 'Write unit tests', 'Cache the parsed result', 'Log each refusal']
const distortions = [
  (words) => `Do not ${words}`,
  (words) => `${words} or else skip it`,
  (words) => words.replace(/\w+$/, 'nothing'),
]

/** Plain words in mid-line, which can change without changing the plan's structure. */
const wordsIn = (text, { from, to }) =>
  [...text.slice(from, to).matchAll(/(?<=[\p{L},] )\p{Ll}{2,}(?= \p{L})/gu)].map(({ index, 0: word }) => ({
    from: from + index,
    to: from + index + word.length,
  }))

const apart = (a, b) => a.to + 30 < b.from || b.to + 30 < a.from

/** One request on a step, and the agent's answer: changes of `words`, and `steps` to delete, add or move. */
function play(kind, answer, { plan, doc, step, other, random, name }) {
  const { text } = plan
  const done = answer.startsWith('exact')
  const wanted = `${random.pick(phrases)} ${name}`
  const written = done ? wanted : answer === 'other words' ? random.pick(distortions)(wanted) : undefined
  const command = (fields) => draftsFor(doc, plan, [{ step: step.number, reason: '', ...fields }])[0]
  const edit = (fields) => (written === undefined ? [] : [{ step: step.number, text: written, ...fields }])
  switch (kind) {
    case 'retitle':
      return {
        draft: command({ kind: 'edit', text: wanted }),
        busy: step.titleRange,
        words: written ? [{ ...step.titleRange, insert: written }] : [],
      }
    case 'replace':
    case 'strike': {
      const all = wordsIn(text, { from: step.titleRange.from, to: step.range.to })
      const first = random.below(all.length || 1)
      const last = all
        .slice(first, first + 1 + random.below(6))
        .findLast(({ to }) => !text.slice(all[first].from, to).includes('\n'))
      if (!last) return undefined
      const range = { from: all[first].from, to: last.to }
      const request = kind === 'replace' ? { kind, text: wanted } : { kind: 'delete' }
      const struck = { from: range.from, to: range.to + 1, insert: '' }
      return {
        draft: { id: name, target: { kind: 'text', anchor: createAnchor(doc, range) }, body: '', request },
        busy: range,
        words: !written ? [] : [kind === 'strike' && done ? struck : { ...range, insert: written }],
      }
    }
    case 'delete':
      return {
        draft: command({ kind }),
        gone: done,
        busy: step.titleRange,
        words: answer === 'other words' ? [{ ...step.titleRange, insert: written }] : [],
        steps: done ? edit({ kind }) : [],
      }
    case 'add':
      return {
        draft: command({ kind, after: step.number, text: wanted }),
        steps: edit({ kind, after: step.number }),
      }
    default: {
      if (!other || other.number === step.number - 1) return undefined
      // The other way to answer a move is a move to another place, the start.
      if (answer === 'other words' && step.number === 1) return undefined
      return {
        draft: command({ kind, after: other.number }),
        steps: edit({ kind, after: done ? other.number : 0 }),
      }
    }
  }
}

/** A word that nobody asked for, put in or put in the place of another. */
function slipIn(text, range, avoid, marker, random) {
  const free = wordsIn(text, range).filter((word) => avoid.every((busy) => apart(word, busy)))
  const word = free.length > 0 && random.pick(free)
  return word && { ...word, ...(random.chance(50) && { to: word.from }), insert: `${marker} `, marker }
}

/** Says how each request came out, and how each change that nobody asked for was shown. */
export function tryRevision(text, seed) {
  const random = seeded(seed)
  const before = parsePlan(text)
  const parse = (revised) => parsePlan(revised, { level: before.level })
  const doc = docOf(text)
  const free = before.steps.filter(({ title }) => title)
  const take = () => free.splice(random.below(free.length || 1), 1)[0]
  const [requests, slipped] = [[], []]
  const slip = (range) => {
    const avoid = [...requests.flatMap(({ busy }) => busy ?? []), ...slipped]
    const change = slipIn(text, range, avoid, `unasked${'abcdefgh'[slipped.length]}`, random)
    if (change) slipped.push(change)
  }
  // Two steps are left alone, so that the plan still has steps. Only one request rearranges them.
  for (let count = 1 + random.below(4); count > 0 && free.length > 2; count--) {
    const rearranged = requests.some(({ kind }) => kind === 'move')
    const kind = random.pick(
      rearranged
        ? requestKinds.slice(0, 3)
        : requests.some(({ steps }) => steps)
          ? requestKinds.slice(0, 5)
          : requestKinds,
    )
    const [answer, step] = [random.pick(answers), take()]
    const other = kind === 'move' ? take() : undefined
    const request = play(kind, answer, {
      plan: before,
      doc,
      step,
      other,
      random,
      name: `no${'wxyz'[requests.length]}`,
    })
    if (!request) continue
    requests.push({ ...request, kind, answer })
    if (answer.endsWith('more') && !request.gone) slip({ from: step.titleRange.from, to: step.range.to })
  }
  const bystander = take()
  if (bystander && random.chance(50)) slip(bystander.range)
  if (random.chance(50))
    slip({ from: before.frontmatter?.range.to ?? 0, to: before.steps[0]?.range.from ?? 0 })

  const reworded = parse(applyChanges(text, [...requests.flatMap(({ words = [] }) => words), ...slipped]))
  if (reworded.steps.length !== before.steps.length) return undefined
  const after = parse(
    applyChanges(
      reworded.text,
      editSteps(
        reworded,
        requests.flatMap(({ steps = [] }) => steps),
      ),
    ),
  )
  const { changes, outcomes } = followUp(
    { round: 1, before, after, parse },
    requests.map(({ draft }) => asThread(draft)),
  )
  const showing = (marker) =>
    changes.filter(({ parts }) => parts.some((part) => part.kind === 'added' && part.text.includes(marker)))
  return {
    requests: requests.map(({ kind, answer, draft }) => ({
      kind,
      answer,
      outcome: outcomes.get(draft.id),
      draft,
    })),
    slipped: slipped.map(({ marker }) => ({
      asAsked: showing(marker).some(({ meets }) => meets.length > 0),
      flagged: showing(marker).some(({ meets }) => meets.length === 0),
    })),
    after,
  }
}
