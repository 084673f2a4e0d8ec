// Spoils one command of a real plan at a time, and counts how often a new warning stands on that line.
// npx tsx tests/audit/command-faults.ts <cases.tsv> <checkouts> [--misses]
import { casesIn } from './code-cases'
import { seededOrder } from './rule-corpus'

const [cases, checkouts, listMisses] = process.argv.slice(2)
if (!checkouts) throw new Error('Give the list of cases and the folder of checkouts.')

const start = String.raw`(?<=(?:^|\x60|>|&& ) *)`
const runner = String.raw`(?:npm|pnpm|npx|yarn|bun|cargo|go|make|pytest|python -m|uv run)\b`

/** What to look for in the plan's text, and what to write in its place. */
const faults = {
  script: [
    String.raw`((?:npm|pnpm|bun) run |(?:npm|pnpm) (?=test\b))[\w:-]+`,
    (_, lead) => `${lead.replace(/ (run )?$/, ' run ')}test:smoke`,
  ],
  target: [String.raw`make (?:test|lint|build|fmt|check)\b`, () => 'make smoke'],
  folder: [`(?=${runner})`, () => 'cd storefront && '],
  'home folder': [`(?=${runner})`, () => 'cd /home/ann/work/shop && '],
  'test file': [
    String.raw`(${runner}[^\n\x60]*?[ /]\w[\w-]*)(\.test\.[jt]sx?|(?<=test_\w+)\.py)`,
    (_, lead, end) => `${lead}_smoke${end}`,
  ],
  'ignored failure': [
    String.raw`(?<=<automated>)[^<|\n]*(?:vitest|pytest|test|tsc)[^<|\n]*(?=</automated>)`,
    (all) => `${all} || echo FAIL`,
  ],
}

const counts = new Map(Object.keys(faults).map((kind) => [kind, { planted: 0, caught: 0 }]))
for (const { id, check } of casesIn(cases, checkouts)) {
  const { text, code, warnings } = await check()
  if (!code) continue
  const known = new Set(warnings.map(({ message, evidence }) => message + evidence))
  for (const [kind, [source, write]] of Object.entries(faults)) {
    const matches = [...text.matchAll(new RegExp(start + source, 'gm'))]
    const [match] = seededOrder(matches, ({ index }) => `${id} ${kind} ${index}`)
    if (!match) continue
    const before = text.slice(0, match.index)
    const line = before.split('\n').length
    const spoiled = before + write(...match) + text.slice(match.index + match[0].length)
    // A repeat is reported at its first place, with the other lines in the evidence.
    const caught = (await check(spoiled)).warnings.some(
      (each) =>
        each.dimension === 'code' &&
        ((each.line <= line && line <= each.lastLine) || /Also on line/.test(each.evidence ?? '')) &&
        !known.has(each.message + each.evidence),
    )
    counts.get(kind).planted++
    if (caught) counts.get(kind).caught++
    else if (listMisses)
      console.log(`${id}:${line} ${kind}: ${spoiled.split('\n')[line - 1].trim().slice(0, 200)}`)
  }
}
for (const [kind, { planted, caught }] of counts) console.log(`${kind}\t${caught} of ${planted}`)
