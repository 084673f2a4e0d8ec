// Usage: npx tsx tests/audit/steps.ts CORPUS [GSD_CORE_PACKAGE_FOLDER]
import fs, { readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join, resolve } from 'node:path'
import fc from 'fast-check'
import type { Plan } from '#shared/plan/model'
import { parsePlan } from '#shared/plan/parse'
import { normalise } from '#shared/plan/text'
import { batches, faultOf } from '../unit/plan/edit-oracle'

const [corpus, gsdCore] = process.argv.slice(2)
if (!corpus) throw new Error('Give the corpus folder: it holds gsd/ and markdown/.')

const filesIn = (folder: string, name: RegExp) =>
  readdirSync(join(corpus, folder), { recursive: true, encoding: 'utf8' })
    .filter((path) => name.test(path))
    .map((path) => join(folder, path))
    .sort()
const dialectOf = (path: string) => (path.startsWith('gsd') ? ('gsd' as const) : undefined)
const read = (path: string) =>
  parsePlan(normalise(readFileSync(join(corpus, path), 'utf8')), { dialect: dialectOf(path) })
const paths = [...filesIn('gsd', /[/-]PLAN(?:-(?!REVIEW)[^/]*)?\.md$/), ...filesIn('markdown', /\.md$/)]
const plans = new Map(paths.map((path) => [path, read(path)]))

function report(subject: string, outcomes: [string, string | undefined][]) {
  const faults = outcomes.filter(([, fault]) => fault)
  console.log(`${subject}: ${outcomes.length - faults.length} of ${outcomes.length}`)
  for (const [path, fault] of faults) console.log(`  ${path}: ${fault}`)
}

const labels = readFileSync(join(corpus, 'markdown/steps.model-labelled.tsv'), 'utf8')
  .trimEnd()
  .split('\n')
  .slice(1)
report(
  'Model-labelled step count and first title matched',
  labels.map((row) => {
    const [path, count, title = ''] = row.split('\t')
    const { steps } = read(join('markdown', path))
    const found = `${steps.length} "${steps[0]?.title ?? ''}"`
    return [path, found === `${count} "${title}"` ? undefined : found]
  }),
)

const savedAs = {
  'CRLF and a BOM': (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  'trailing spaces': (text: string) => text.replaceAll('\n', '  \n'),
  'blank lines first': (text: string) => `\n\n${text}`,
  'no final line break': (text: string) => text.trimEnd(),
  'no-break spaces after markers': (text: string) => text.replace(/^(#+|-|\d+\.) /gm, '$1\u00a0'),
  'full-width colons after numbers': (text: string) =>
    text.replace(/(?<=(?:#|\*\*|<name>) ?(?:Task|Step|Phase) \d+): /g, '：'),
}
const titles = ({ steps }: Plan) => steps.map(({ title }) => title.replace(/\s|[:：]/g, '')).join('\n')
for (const [way, save] of Object.entries(savedAs))
  report(
    `Same steps with ${way}`,
    [...plans].map(([path, plan]) => {
      const saved = parsePlan(normalise(save(plan.text)), { dialect: dialectOf(path) })
      return [
        path,
        titles(saved) === titles(plan) ? undefined : `${saved.steps.length} steps for ${plan.steps.length}`,
      ]
    }),
  )

const batchesEach = 20
report(
  `Plans on which ${batchesEach} random batches of edits all gave the expected steps and left every other byte alone`,
  [...plans]
    .filter(([, plan]) => plan.steps.length > 0)
    .map(([path, plan], seed) => {
      for (const edits of fc.sample(batches(plan.steps.length), { seed, numRuns: batchesEach })) {
        const fault = faultOf(plan, edits)
        if (fault)
          return [
            path,
            `${fault} after ${edits
              .map((edit) =>
                Object.values(edit)
                  .filter((part) => !/\s|[^ -~]/.test(String(part)))
                  .join(' '),
              )
              .join(', ')}`,
          ]
      }
      return [path, undefined]
    }),
)

/** Calls the function behind `gsd-tools verify plan-structure`, which prints to standard output. */
function gsdTaskCounter(folder: string) {
  const { cmdVerifyPlanStructure } = createRequire(import.meta.url)(
    resolve(folder, 'gsd-core/bin/lib/verify.cjs'),
  )
  return (path: string): number => {
    const { writeSync } = fs
    let printed = ''
    fs.writeSync = (_, data: string | Uint8Array) => {
      printed += data.toString()
      return Buffer.byteLength(data)
    }
    try {
      cmdVerifyPlanStructure(dirname(resolve(corpus, path)), resolve(corpus, path), false)
    } finally {
      fs.writeSync = writeSync
    }
    return JSON.parse(printed).task_count
  }
}

if (gsdCore) {
  const countTasks = gsdTaskCounter(gsdCore)
  const tally = new Map<string, string[]>()
  for (const [path, { steps }] of [...plans].filter(([path]) => dialectOf(path))) {
    const theirs = countTasks(path)
    const element = steps[0]?.tag?.name ?? 'Markdown'
    const kind =
      theirs === steps.length
        ? 'agree'
        : theirs === 0 && element !== 'task'
          ? `GSD counts none of the ${element} steps`
          : 'differ'
    tally.set(kind, [...(tally.get(kind) ?? []), `${path}: GSD ${theirs}, Planroom ${steps.length}`])
  }
  for (const [kind, rows] of tally) {
    console.log(`Task counts, ${kind}: ${rows.length}`)
    if (kind === 'differ') for (const row of rows) console.log(`  ${row}`)
  }
}
