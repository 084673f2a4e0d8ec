// Plants false claims about the code in plans, one at a time, and counts those that get a new warning at their line.
// It fails below 90%. npx tsx tests/audit/code-planting.ts <cases.tsv> <checkouts> [seed]
import { createHash } from 'node:crypto'
import { casesIn } from './code-cases'
import { claimsFor, projectAt } from './code-claims'

const [cases, checkouts, seed = '1'] = process.argv.slice(2)
if (!checkouts) throw new Error('Give the list of cases and the folder of checkouts.')

function seededPick(key) {
  let draws = 0
  return (items) =>
    items[createHash('sha256').update(`${key} ${draws++}`).digest().readUInt32BE() % items.length]
}

const results = []
let finished = 0
for (const { id, root, check } of casesIn(cases, checkouts)) {
  const before = await check()
  // A plan that has been carried out gets no warnings about the code, by design. Its ticks or its status tell.
  if (/^\s*- \[x\]|^status: *(?:completed?|done)/im.test(before.text)) {
    finished++
    continue
  }
  const known = new Set(before.warnings.map(({ message }) => message))
  for (const [kind, plant] of Object.entries(
    claimsFor(before.text, projectAt(root), seededPick(`${seed} ${id}`)),
  )) {
    const planted = plant()
    if (!planted) continue
    const { warnings } = await check(planted.text)
    const caught = warnings.some(
      ({ dimension, message, line }) =>
        dimension === 'code' && !known.has(message) && line >= planted.first && line <= planted.last,
    )
    results.push({ kind, caught, checked: !!before.code?.tally })
    if (!caught)
      console.log(
        `MISSED ${kind}, ${id}:${planted.first}: ${planted.wording.trim().slice(0, 200).replaceAll('\n', ' ⏎ ')}`,
      )
  }
}

const score = (some) => `${some.filter(({ caught }) => caught).length} of ${some.length}`
for (const kind of new Set(results.map((each) => each.kind).sort()))
  console.log(`${kind}\t${score(results.filter((each) => each.kind === kind))}`)
console.log(
  `${score(results)} false claims were caught. ${finished} plans with ticks or a finished status were left out.`,
)
console.log(
  `In the plans that were not taken as carried out: ${score(results.filter(({ checked }) => checked))}`,
)
process.exitCode = results.filter(({ caught }) => caught).length >= results.length * 0.9 ? 0 : 1
