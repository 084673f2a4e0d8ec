import { cpSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { createAnchor } from '#shared/review/anchors/anchors'

const nouns = [
  'cache',
  'queue',
  'index',
  'schema',
  'router',
  'ledger',
  'parser',
  'worker',
  'session',
  'catalogue',
  'invoice',
]
const verbs = ['Extract', 'Rename', 'Validate', 'Stream', 'Batch', 'Measure', 'Migrate']

const pick = (words, seed) => words[((seed * 2654435761) >>> 8) % words.length]

/** A Markdown plan of about this many lines, with a step every ten. `salt` gives other words. */
export function prosePlan(lines, salt = 0) {
  const steps = Array.from({ length: lines / 10 }, (_, index) => {
    const [verb, noun, other] = [
      pick(verbs, index + salt),
      pick(nouns, index + 1),
      pick(nouns, index + 7 + salt),
    ]
    return `### Step ${index + 1}: ${verb} the ${noun} ${index}

The ${noun} in \`src/${noun}/${index}.ts\` reads the **${other}** on every request. ${verb} it once, and keep the result until the ${other} changes.

- Add \`${noun}${index}()\` and call it from the ${other}.
- Keep the old path behind a flag for one release.

Run \`npm test -- ${noun}\` and expect no failure.

`
  })
  return `# Benchmark plan ${lines}-${salt}\n\n## Steps\n\n${steps.join('\n')}`
}

/** The same steps as a GSD plan's tasks, in about as many lines. */
export function gsdPlan(lines) {
  const tasks = prosePlan(Math.round(lines / 13) * 10)
    .split('### ')
    .slice(1)
    .map((step) => {
      const [title, ...action] = step.trim().split('\n')
      return `<task type="auto">\n<name>${title}</name>\n<action>${action.join('\n')}\n</action>\n<done>It passes.</done>\n</task>\n`
    })
  return `---\nphase: 01-benchmark\nplan: 01\nwave: 1\n---\n\n<tasks>\n${tasks.join('\n')}</tasks>\n`
}

/** Copies a real project into the sandbox, and returns its GSD plans. */
export function copyProject(box, project) {
  cpSync(project, box.project, { recursive: true })
  return readdirSync(box.path('.planning'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('-PLAN.md'))
    .map((name) => box.path(`.planning/${name}`))
}

/** The plan of the median size. */
export const usualPlan = (plans) =>
  plans.toSorted((a, b) => statSync(a).size - statSync(b).size)[plans.length >> 1]

/** Makes the project ten times as large, by copying its planning folder into nine workstreams. */
export function tenfold(box, project) {
  for (let copy = 1; copy < 10; copy++)
    cpSync(join(project, '.planning'), box.path(`.planning/workstreams/copy-${copy}`), { recursive: true })
}

/** Comments spread evenly over a plan from `prosePlan`. */
export function commentsOn({ doc, text }, count) {
  const whole = text.toJSON()
  const places = [...whole.matchAll(/on every request/g)].map(({ index }) => index)
  return Array.from({ length: count }, (_, index) => {
    const from = places[Math.floor((index * places.length) / count)]
    const anchor = createAnchor(doc, { from, to: from + 16 }, whole)
    return { id: crypto.randomUUID(), body: `Why is this so? (${index})`, target: { kind: 'text', anchor } }
  })
}

/** Runs Claude Code's hook on a plan, as the client does. */
export function startHook(box, path, env = {}) {
  const payload = {
    session_id: crypto.randomUUID(),
    cwd: box.project,
    hook_event_name: 'PermissionRequest',
    tool_name: 'ExitPlanMode',
    tool_input: { plan: box.read(path), planFilePath: path },
  }
  return box.start(['hook', 'claude'], { input: JSON.stringify(payload), env })
}
