import { located } from '../../plan/lines'
import type { Plan } from '../../plan/model'
import type { Located } from '../../plan/text'
import { cached } from '../cache'
import { isNegated, lineAround, literally, lowerCaseOf, matchesIn, sentenceAround } from '../prose'
import { commandsOf } from './commands'
import { instructionsOf, tasksOf, workOf } from './tasks'

/** Something that CLAUDE.md or CONTEXT.md rules out by name, with the sentence that does so. */
export interface Rejection {
  name: string
  sentence: string
}

const bare = (name: string) => name.replace('()', '').replace(/(?<=\w{4})(?<!s|\.j)s$|(?<=\w{4})\.js$/, '')

/** The name, its plural or one of its members, but not a file that is called after it. */
const patternOf = cached(
  ({ name }: Rejection) =>
    new RegExp(
      String.raw`(?<![\w/-]|\w\.)${literally(bare(name))}(?:s|\.js)?(?![\w/-]|\.(?:\w{1,2}|json|ya?ml|toml|lock|config)\b)`,
      'gi',
    ),
)

const installs = /\b(?:install|add|i)(?: -[\w-]+| [\w@/.-]+){0,6} `?$|\b(?:from |require\()['"]$/i
const uses =
  /\b(?:use|using|with|via|in|into|from|as|run|call|import|configure|set up|add|create|build|implement|open|show) (?:an? |the )?`?$|(?:^|&&|>|[-*] )\s*`?(?:npx )?$/i
const undoes = /\b(?:remov|replac|grep|migrat|uninstall|delet|drop|existing|legacy|old\b|unlike|compared)/i

function isUse(plan: Plan, { value, range }: Located, { name, sentence }: Rejection): boolean {
  const { before, after } = lineAround(plan.text, range)
  const lead = before.slice(-80)
  if (name.endsWith('()') && !/^[(`]/.test(after) && !/\b(?:use|using|call|with) $/i.test(lead)) return false
  // A ban on a package says nothing against the same word in prose or as a variable.
  const used =
    (installs.test(lead) && /\b(?:install|npm|yarn|bun|pip|uv|poetry|cargo|gem|pnpm)\b|['"]$/i.test(lead)) ||
    (!/\binstall\b/.test(sentence) && (uses.test(lead) || value.includes('.') || /^\.?\w*\(/.test(after)))
  // “The moment” and “in any case” are English, whatever else those words name.
  const isEnglish =
    /^(?:any|moment)$/.test(name) &&
    !lead.endsWith('`') &&
    /^ [a-z]/.test(after) &&
    !/^ (?:to|for)\b/.test(after)
  // A package manager is used only as a command.
  if (/^(?:npm|yarn|pnpm|bun|pip)$/.test(name) && /\b(?:from|in|into) $/.test(lead)) return false
  const around = sentenceAround(plan.text, range)
  return used && !isEnglish && !isNegated(around.replace(/--\S+/g, '')) && !undoes.test(around)
}

/** What each step tells the agent to do. In prose that is the whole step, unless it is ticked off. */
const workIn = cached((plan: Plan) =>
  tasksOf(plan).length
    ? workOf(plan).map((task) => ({
        step: task.number,
        parts: [...instructionsOf(plan, task), ...commandsOf(plan, task)],
      }))
    : plan.steps
        .filter(({ done }) => !done)
        .map(({ number, range }) => ({ step: number, parts: [located(plan.text, range)] })),
)

/** The first place in each step that puts the rejected thing to use. */
export function* usesOf(plan: Plan, rejection: Rejection): Generator<Located & { step: number }> {
  // This spares most plans the pattern, which is slow to compile.
  const words = bare(rejection.name)
    .toLowerCase()
    .split(/[\s-]+/)
  if (!words.every((word) => lowerCaseOf(plan).includes(word))) return
  for (const { step, parts } of workIn(plan)) {
    const use = parts
      .flatMap((part) => [...matchesIn(part, patternOf(rejection))])
      .find((mention) => isUse(plan, mention, rejection))
    if (use) yield { value: use.value, range: use.range, step }
  }
}
