// False claims to plant in a plan. They are chosen by plain patterns over the plan and the checkout, and use nothing of
// the product's reader. A kind whose name ends in "(own)" falsifies the plan's own words; the others add words to it.
import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'

const isCode = (path) => /\.(?:tsx?|[cm]?js|py|go|rs|cs|ex|dart|R|rb|java|php)$/.test(path)
const definition =
  /^(?:export |pub |public |static |async | {4}(?=def |pub |public ))*(?:function|def|fn|func(?: \([^)]*\))?) (\w*(?:[a-z][A-Z]|[a-z]_[a-z])\w*)\(/

/** The tracked source files of a checkout, and the functions that only one of them defines. */
export function projectAt(root) {
  const tracked = execFileSync('git', ['-c', 'core.fsmonitor=', 'ls-files', '-z'], {
    cwd: root,
    encoding: 'utf8',
    maxBuffer: 1e8,
  }).split('\0')
  const files = tracked
    .filter((path) => isCode(path) && /^\w[\w./-]*\/[\w.-]+$/.test(path) && existsSync(join(root, path)))
    .filter((path) => !/(?:^|\/)(?:vendor|node_modules|dist|build)\//.test(path))
    .map((path) => ({ path, text: readFileSync(join(root, path), 'utf8') }))
    .map((file) => ({ ...file, lines: file.text.split(/\r?\n/) }))
  const all = files.flatMap((file) =>
    file.lines.flatMap((line, index) => {
      const name = definition.exec(line)?.[1]
      return name ? { name, file, line: index + 1 } : []
    }),
  )
  const counts = new Map()
  for (const { name } of all) counts.set(name, (counts.get(name) ?? 0) + 1)
  const manifest = join(root, 'package.json')
  const hasScripts = existsSync(manifest) && 'scripts' in JSON.parse(readFileSync(manifest, 'utf8'))
  return { tracked, files, functions: all.filter(({ name }) => counts.get(name) === 1), hasScripts }
}

/** The plan's lines outside code blocks and frontmatter. */
function proseLines(text) {
  let fence
  let inFrontmatter = text.startsWith('---')
  return text.split('\n').flatMap((line, index) => {
    if (inFrontmatter) {
      inFrontmatter = index === 0 || line !== '---'
      return []
    }
    const marks = /^\s*(`{3,})(.*)/.exec(line)
    if (marks && !fence) fence = marks[1]
    else if (marks && marks[1].length >= fence.length && !marks[2].trim()) fence = undefined
    else if (!fence) return { line, index }
    return []
  })
}

/** The lines after which an instruction fits, one for each step: the start of an action, a step's heading or an open box. */
function stepStarts(text) {
  const lines = proseLines(text)
  const forms = [
    /^\s*<action>\s*$/,
    /^#{2,4} (?:Task|Step|Milestone|Unit) \d/,
    /^- \[ \] /,
    /^#{2,4} (?:Phase \d|\d+\. )/,
  ]
  return (
    forms.map((form) => lines.filter(({ line }) => form.test(line))).find(({ length }) => length > 0) ?? []
  )
}

const misspelt = (path, pick) =>
  pick([
    path.replace(/(\.\w+)$/, '_impl$1'),
    path.replace(/(\w)(\.\w+)$/, '$1$1$2'),
    join(dirname(path), 'core', basename(path)),
    join(dirname(dirname(path)), 'shared', basename(path)),
  ])

const holds = (text, name) => new RegExp(`\\b${name}\\b`).test(text)

/** Each kind returns the new text and the lines that a warning may be at, or nothing if the plan gives it no place. */
export function claimsFor(text, { tracked, files, functions, hasScripts }, pick) {
  const steps = stepStarts(text)
  const unnamed = ({ path }) => !text.includes(basename(path).replace(/\..*/, ''))
  const free = functions.filter(({ name, file }) => !text.includes(name) && unnamed(file))
  const invented = () => pick(['resolveLedgerWindow', 'merge_pending_quota', 'BuildRetryManifest'])
  const splice = (source, index, words, removed = 0) =>
    source.split('\n').toSpliced(index, removed, words).join('\n')

  function added(wordings, step = pick(steps), source = text) {
    if (!step) return undefined
    const isBox = step.line.startsWith('- [')
    const wording = pick(wordings)
    const words = isBox ? `- ${wording}`.replaceAll(/^/gm, '  ') : `\n${wording}\n`
    return {
      text: splice(source, step.index + 1, words),
      first: step.index + 2,
      last: step.index + 1 + words.split('\n').length,
      wording,
    }
  }

  /** Changes one match in the plan's prose, for which `change` gives a false form. */
  function altered(pattern, change) {
    const places = proseLines(text).flatMap(({ line, index }) =>
      /\[x\]/i.test(line)
        ? []
        : [...line.matchAll(pattern)]
            .map((match) => ({ line, index, match, now: change(match[1]) }))
            .filter(({ now }) => now),
    )
    const place = pick(places)
    if (!place) return undefined
    const { line, index, match, now } = place
    const at = match.index + match[0].lastIndexOf(match[1])
    const wording = line.slice(0, at) + now + line.slice(at + match[1].length)
    return { text: splice(text, index, wording, 1), first: index + 1, last: index + 1, wording }
  }

  const withOne = (items, plant) => {
    const item = pick(items)
    return item && plant(item)
  }
  const wrongPath = (path) => tracked.includes(path) && path.includes('/') && misspelt(path, pick)

  return {
    'wrong path': () =>
      withOne(files.filter(unnamed), ({ path }) => {
        const wrong = misspelt(path, pick)
        return added([
          `Modify \`${wrong}\` to log the result.`,
          `In \`${wrong}\`, handle the empty case.`,
          `The retry logic lives in \`${wrong}\`.`,
          `Add a guard to ${wrong}.`,
          `Follow the pattern of \`${wrong}\`.`,
          `Delete \`${wrong}\`.`,
          `**Modify:** \`${wrong}\``,
        ])
      }),
    'wrong path (own)': () =>
      altered(/(?<![\w/.-])([\w.-]+(?:\/[\w.-]+)+\.\w+)/g, (path) => isCode(path) && wrongPath(path)),
    'created file exists': () =>
      withOne(files.filter(unnamed), ({ path }) =>
        added([
          `Create \`${path}\` with the new types.`,
          `Create: \`${path}\``,
          `Add a new file \`${path}\` for the helpers.`,
          `\`${path}\` (new): the helpers`,
          `Put the helpers in a new module, \`${path}\`.`,
        ]),
      ),
    'created file exists (own)': () =>
      altered(
        /\bCreate:?\** `?([\w.-]+(?:\/[\w.-]+)+\.\w+)/g,
        (path) => !tracked.includes(path) && pick(files.filter(unnamed))?.path,
      ),
    'invented symbol': () =>
      withOne(files, ({ path }) => {
        const name = invented()
        return added([
          `Reuse the existing \`${name}()\` helper.`,
          `Update \`${name}\` in \`${path}\` to return early.`,
          `Call \`${name}()\` (already defined in \`${path}\`) first.`,
          `Remove the \`${name}\` function.`,
          `\`${name}()\` in \`${path}\` validates the input.`,
          `The current ${name}() swallows errors.`,
        ])
      }),
    'invented symbol (own)': () =>
      altered(
        /\b(?:[Ee]xisting|[Uu]pdate|[Mm]odify|[Rr]emove|[Ee]xtend|[Rr]euse|[Rr]efactor)(?: the)? `(\w+)(?:\(\))?`/g,
        (name) =>
          /[a-z][A-Z_]/.test(name) && files.some((file) => holds(file.text, name)) && `${name}Internal`,
      ),
    'misplaced symbol': () =>
      withOne(free, ({ name }) =>
        withOne(
          files.filter((file) => !holds(file.text, name)),
          ({ path }) =>
            added([
              `Update \`${name}()\` in \`${path}\` to return early.`,
              `\`${name}\` is defined in \`${path}\`.`,
              `In \`${path}\`, change \`${name}()\` to log its result.`,
              `Reuse \`${name}\` from \`${path}\`.`,
              `Extend the \`${name}\` function (\`${path}\`).`,
            ]),
        ),
      ),
    'added symbol exists': () =>
      withOne(free, ({ name, file: { path } }) =>
        added([
          `Add a \`${name}()\` function to \`${path}\`.`,
          `Create a new helper \`${name}\` in \`${path}\`.`,
          `In \`${path}\`, add a new function \`${name}()\`.`,
        ]),
      ),
    'line past the end': () =>
      withOne(files.filter(unnamed), ({ path, lines }) => {
        const line = lines.length + pick([20, 150, 900])
        return added([
          `See \`${path}:${line}\`.`,
          `Change lines ${line}-${line + 9} of \`${path}\`.`,
          `The check is in ${path} (line ${line}).`,
        ])
      }),
    'stale line': () =>
      withOne(
        free.filter(({ line }) => line > 60),
        ({ name, file: { path, lines }, line }) => {
          const stale = line - pick([15, 30, 55])
          if (lines.slice(Math.max(0, stale - 6), stale + 5).some((each) => holds(each, name)))
            return undefined
          return added([
            `Update \`${name}()\` at \`${path}:${stale}\`.`,
            `\`${name}\` (\`${path}:${stale}\`) must log its result.`,
            `In \`${path}\`, edit \`${name}()\` (line ${stale}).`,
            `Change \`${name}\` in \`${path}\`, lines ${stale}-${stale + 4}.`,
          ])
        },
      ),
    'altered quote': () =>
      withOne(free, ({ name, file: { path, lines }, line }) => {
        const real = lines.slice(line - 1, line + 3).join('\n')
        const wrong = pick([real.replace(name, `${name}Now`), real.replace('(', '(strict, ')])
        if (/```|\.\.\./.test(wrong)) return undefined
        const leads = [
          `The current code in \`${path}\`:`,
          `In \`${path}\`, replace:`,
          `\`${path}\` has this today:`,
        ]
        return added(leads.map((lead) => `${lead}\n\n\`\`\`\n${wrong}\n\`\`\``))
      }),
    'wrong order': () =>
      withOne(steps.length > 1 ? files : [], ({ path }) => {
        const [file, name] = [path.replace(/[^/]+(\.\w+)$/, 'ledger_window$1'), invented()]
        const [uses, makes] = pick([
          [`Modify \`${file}\` to log the result.`, `Create \`${file}\`.`],
          [`Import the limits from \`${file}\`.`, `Create \`${file}\` with the limits.`],
          [`Call \`${name}()\` before returning.`, `Add a \`${name}()\` function.`],
        ])
        return added([uses], steps[0], added([makes], steps.at(-1)).text)
      }),
    'missed caller': () => {
      const calls = ({ name, file }) =>
        files.some(
          (other) =>
            other !== file &&
            unnamed(other) &&
            other.lines.some((line) => new RegExp(`^[^/#*"'\`]*\\b${name}\\(`).test(line)),
        )
      const called = Array.from({ length: 30 }, () => pick(free)).find((each) => each && calls(each))
      if (!called) return undefined
      const { name, file } = called
      return added([
        `Rename \`${name}\` to \`${name}Now\` in \`${file.path}\`.`,
        `Add a required \`context\` parameter to \`${name}()\` in \`${file.path}\`.`,
        `Delete \`${name}()\` from \`${file.path}\`.`,
        `Change the signature of \`${name}\` so that it takes a context.`,
      ])
    },
    'missing script': () =>
      hasScripts
        ? added(['Run `npm run verify:ledger`.', 'Check it:\n\n```bash\nnpm run verify:ledger\n```'])
        : undefined,
  }
}
