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
