import type { Plan, YamlNode } from '../../plan/model'
import { keyRange, mustHaves, scalarIn } from '../gsd/frontmatter'
import { contentOf, filesOf, tasksOf } from '../gsd/tasks'
import { baseName, cleanPath, isPlainFile, isSourceFile, stemOf } from '../paths'
import { isDenied, letter, spellingsOf } from '../prose'
import { defineRule, examined } from '../rule'
import { plainExcerpt, listOf, quote } from '../wording'
import { patternFault } from './must-haves'

const shape = defineRule({
  id: 'key-link-incomplete',
  dimension: '4',
  severity: 'warning',
  summary: 'Each key link has `from`, `to` and `via`, and its `pattern` is one that GSD can run.',
  *check({ plan }) {
    const links = mustHaves(plan, 'key_links')
    const text = links.find((link) => link.kind !== 'map')
    if (text)
      yield {
        range: text.range,
        subject: 'plain-text',
        message: 'GSD verifies no key link that is plain text. Give each a from, a to and a via.',
      }
    for (const link of links.filter(({ kind }) => kind === 'map')) {
      const absent = ['from', 'to', 'via'].filter((key) => !scalarIn(link, key))
      const end = scalarIn(link, 'from') ?? scalarIn(link, 'to')
      if (absent.length)
        yield {
          range: end?.range ?? link.range,
          subject: absent,
          message: `${end ? `The key link at ${plainExcerpt(end.value)}` : 'A key link'} has no ${listOf(absent, 'or')}.`,
        }
      const pattern = scalarIn(link, 'pattern')
      const fault = pattern && patternFault(pattern)
      if (fault)
        yield {
          range: pattern.range,
          subject: 'pattern',
          message: `The pattern ${quote(pattern.value)} ${fault}.`,
        }
    }
  },
})

const words = new RegExp(`[${letter}\\d_-]{3,}`, 'g')

/** What a task would call one end of a link: an endpoint in full, a file by its stem, and a phrase by any long word. */
function namesOf(end: string): string[] {
  const path = cleanPath(end)
  if (/^\/\S+$/.test(path)) {
    const route = path.slice(1).replace(/\/[:[{].*/, '')
    return [route, ...['endpoint', 'api', 'route'].map((kind) => `${baseName(route)} ${kind}`)]
  }
  if (!isPlainFile(path)) return end.match(words) ?? []
  const stem = stemOf(path)
  return /^(?:index|route|page|mod|main|__init__)$/.test(stem)
    ? [stem, path.split('/').at(-2) ?? stem]
    : [stem.replace(/(?<=.{5})(?:[eo]r|ing|s)$/, '')]
}

/** Names in `via` and literal runs in `pattern`: a task that has one of them is about this link. */
const cluesOf = (link: YamlNode) => [
  ...(scalarIn(link, 'via')?.value.match(/[\w-]{4,}/g) ?? []).filter((word) =>
    /^import|^fetch|_|.[A-Z]/.test(word),
  ),
  ...(scalarIn(link, 'pattern')?.value.replace(/\\\w/g, ' ').match(words) ?? []),
]

/** A name counts unless it is denied there, or is short and only the start of another word, as “auth” is of “author”. */
function mentions({ text, lower }: { text: string; lower: string }, name: string): boolean {
  for (let at = lower.indexOf(name); name && at !== -1; at = lower.indexOf(name, at + name.length)) {
    const runsOn =
      name.length < 5 &&
      /^(?!s\b|ing|ed|entic|oriz|oris)[a-z]/.test(text.slice(at + name.length, at + name.length + 6))
    if (!runsOn && !isDenied(text, at)) return true
  }
  return false
}

const has = (task: { text: string; lower: string }, names: string[]) =>
  names.slice(0, 20).some((name) => spellingsOf(name).some((spelling) => mentions(task, spelling)))

const describeTasks = (plan: Plan) =>
  tasksOf(plan).map((task) => {
    const text = contentOf(plan, task.tag).value
    // A link may name a component in place of its file.
    return {
      files: new Set(filesOf(task).flatMap(({ value }) => [value, stemOf(value)])),
      text,
      lower: text.toLowerCase(),
    }
  })

const unwired = defineRule({
  id: 'key-link-unwired',
  dimension: '4',
  severity: 'warning',
  guesses: true,
  summary:
    'For each key link, some task connects its two ends rather than only creating them. For a link that does not start in code, a note.',
  *check({ plan }) {
    const links = yield* examined(mustHaves(plan, 'key_links'), 'key links')
    const tasks = links.length ? describeTasks(plan) : []
    for (const link of tasks.length ? links : []) {
      const [from, to] = [scalarIn(link, 'from'), scalarIn(link, 'to')]
      if (!from || !to) continue
      const [source, target] = [namesOf(from.value), namesOf(to.value)]
      if (!source.length || !target.length) continue
      const path = cleanPath(from.value)
      // The task that writes `from` names that file anyway, so a clue that is part of its name proves nothing.
      const clues = cluesOf(link).filter((clue) => !stemOf(path).toLowerCase().includes(clue.toLowerCase()))
      const wired = tasks.some((task) =>
        task.files.has(path) ? has(task, target) || has(task, clues) : has(task, source) && has(task, target),
      )
      // Links out of tests, documents and workflows mostly describe a relation, which no task needs to build.
      const isCode = isSourceFile(path) || /^[\w/]+$/.test(path)
      // A link out of a file that this plan does not write may be in place already, or be another plan's work.
      const ours = tasks.some(({ files }) => files.has(path))
      if (wired || (!ours && tasks.some((task) => has(task, [...target, ...clues])))) continue
      const sought = listOf(
        [...new Set([...target, ...clues])].map((name) => quote(name, 30)),
        'or',
      )
      yield {
        range: from.range,
        subject: to.value,
        message: `No task connects ${plainExcerpt(from.value)} to ${plainExcerpt(to.value)}. Add the wiring to a task's action.`,
        evidence: `No task ${ours ? 'that writes the first ' : ''}mentions ${sought}.`,
        severity: isCode ? undefined : 'info',
      }
    }
  },
})

const absent = defineRule({
  id: 'key-links-missing',
  dimension: '4',
  severity: 'warning',
  summary: 'A plan with two or more source files among its artifacts says how they connect.',
  *check({ plan }) {
    const sources = mustHaves(plan, 'artifacts').filter((artifact) =>
      isSourceFile(scalarIn(artifact, 'path')?.value ?? ''),
    )
    if (sources.length > 1 && !mustHaves(plan, 'key_links').length)
      yield {
        range: keyRange(plan, 'must_haves'),
        message: 'The artifacts include several source files, but no key_links say how they connect.',
      }
  },
})

export const keyLinkRules = [shape, unwired, absent]
