import { letters, trimmed } from '../lines'
import { splitTarget } from './step-files'
import type { Range } from '../text'

/** What a heading, an item or a line says of itself before its title. Ranges count from its start. */
export interface Lead {
  /** The mark in its checkbox. */
  mark?: string
  /** How it is named: `[1]`, "Task 1", "Step 1", "Phase 1", `[NEW]` before a file, a bare number, or not at all. */
  form: 'bracket' | 'task' | 'step' | 'phase' | 'file' | 'number' | 'plain'
  /** The naming word as written, such as "Milestone". */
  word: string
  /** The number as written, or empty. */
  label: string
  labelFrom: number
  title: Range
  /** Where the title ends, or the `→ target` that follows it. */
  end: number
  /** It is marked as finished. */
  done: boolean
  bold: boolean
}

const words = {
  task: 'task|unit|todo|action|задача|задание|tarefa|tarea|tâche|aufgabe|タスク|作業|任务|任務|작업|태스크',
  step: 'step|шаг|passo|paso|étape|schritt|ステップ|手順|步骤|步驟|단계',
  phase:
    'phase|stage|milestone|chunk|part|wave|sprint|iteration|batch|slice|track|workstream|commit|pr|change|fix|day|week|фаза|этап|часть|fase|etapa|フェーズ|段階|阶段|階段|里程碑',
}
const digits = '[0-9０-９]{1,6}'
const dotted = `${digits}(?:[.．]${digits}){0,4}`
const han = '[一二三四五六七八九十]{1,3}'
const gap = '[ \\t\\u00a0\\u3000]'
const ends = `(?![${letters}0-9０-９])`
const id = `(?:(?<![${letters}])[A-Z]{1,2}-?)?${dotted}(?:-${digits}){0,3}[a-h]?${ends}|${han}|(?<![${letters}])(?:[A-Z]|[IVX]{2,4})(?=${gap}?(?:[:：.)—–-]|\\*\\*))`

const sticky = (source: string, flags = 'u') => new RegExp(source, `y${flags}`)
/** Any sign may be a state, but of the letters only `x`: `[P]` is a note, and `[1]` a number. */
const checkbox = sticky(
  `\\[${gap}?([xX]|[^\\p{L}\\p{N}\\s[\\]]\\ufe0f?|)${gap}?\\]\\\\?\\*?(?:${gap}+|$|(?=\\d+\\.\\d))`,
)
const ornament = sticky(`(?:[\\p{Extended_Pictographic}✓\\ufe0f\\u200d]{1,8}${gap}*)?`)
const emphasis = sticky('\\*\\*|__')
const bracket = sticky(
  `(\`?\\\\?[\\[［【]${gap}?)(${dotted}[a-h]?)${gap}?\\\\?[\\]］】](?:(?<=\`.{3,8})\`|(?<!\`.{3,8}))(?![(\\[]|:${gap}*(?:http|<))`,
)
const named = sticky(`((?:(${words.task})|(${words.step})|(${words.phase}))${gap}*[#№]?)(${id})`, 'i')
/** "Implementation Phase 4". A word before "Task 4" is more often a verb: "Skip Task 4". */
const qualifiedPhase = sticky(`([A-Z][a-z]{2,20} (Phase|Stage|Milestone)${gap})(${id})(?=${gap}?[:：—–-])`)
const fileChange = sticky(`\\\\?\\[(NEW|MODIFY|DELETE|RENAME|MOVE|CREATE|UPDATE|REMOVE)\\\\?\\](?!\\()`, 'i')
/** "Fix 3 tests" and "Step 2 needs a key" are sentences, not names. */
const sentenceGoesOn = sticky(`${gap}\\p{Ll}|[,'’]|-\\p{L}|${gap}?[のでをはが的]`)
const counted = sticky(
  `(第${gap}?|(?=${digits}단계))(${digits}|${han})${gap}?(?:(步|ステップ|단계)|阶段|階段|段階|部分)`,
)
const unnumbered = sticky(`(?:task|задача|タスク|任务)(?=(?:\\*\\*)?[:：])`, 'i')
const taskId = sticky(`(T-?|TASK-|U)(${dotted}[a-h]?)${ends}`)
const bare = sticky(
  `([(（]?)(${digits}(?:[.．]${digits}){1,4}[a-h]?(?=[.:：)]?(?:${gap}|\\*\\*))|(?:[A-Z]|${digits}-(?=[0-9]{1,2}[.:：． ]))?${digits}[a-h]?(?=[.):](?![0-9])|[．）、：]|\\ufe0f?\\u20e3|${gap}[—–-]${gap})|${han}(?=[、）])|[①-⑳])(?:\\ufe0f?\\u20e3)?`,
)
const separator = sticky(`${gap}*(?:[:：.．)）、]|[—–-]{1,2}(?=${gap})|[—–])?${gap}*`)
const aside = sticky(`${gap}?[(（][^()（）\\n]{1,40}[)）](?=[:：])`)
/** spec-kit's `[P]` and `[US1]`, and an ExecPlan's time stamp. */
const notes = sticky(`(?:(?:\\[(?:P|US\\d{1,3})\\]|\\(\\d{4}-\\d\\d-\\d\\d[^()\\n]{0,30}\\))${gap}+){0,6}`)
/** A line that carries on the sentence above it. */
const wrapped = sticky(`\\n${gap}*(?![\\w ]{1,20}:\\s)[\\p{Ll}(\`][^\\n]*`)
/** Any next line but one with a label of its own, such as `Verify:`. */
const unlabelled = sticky(`\\n(?![\\p{L} \\t*_]{1,32}[:：](?:[\\s*]|$))[^\\n]*`)

export const isFinished = (words: string) =>
  /[✅✓✔☑]|[([](?:done|completed?|\[x\]|готово|完了|完成)[)\]]/i.test(words)

function matchAt(pattern: RegExp, head: string, at: number) {
  pattern.lastIndex = at
  return pattern.exec(head)
}
const past = (pattern: RegExp, head: string, at: number) =>
  matchAt(pattern, head, at) ? pattern.lastIndex : at

type Naming = Pick<Lead, 'form' | 'word' | 'label' | 'labelFrom'> & { to: number }

function namingAt(head: string, at: number): Naming | undefined {
  const naming = (match: RegExpExecArray, form: Lead['form'], label = match[2] ?? '', word = ''): Naming => ({
    form,
    word,
    label,
    labelFrom: at + (match[1]?.length ?? 0),
    to: at + match[0].length,
  })
  let match: RegExpExecArray | null
  if ((match = matchAt(bracket, head, at))) return naming(match, 'bracket')
  if ((match = matchAt(named, head, at)) && !matchAt(sentenceGoesOn, head, named.lastIndex))
    return naming(
      match,
      match[2] ? 'task' : match[3] ? 'step' : 'phase',
      match[5],
      match[2] ?? match[3] ?? match[4],
    )
  if ((match = matchAt(qualifiedPhase, head, at))) return naming(match, 'phase', match[3], match[2])
  if ((match = matchAt(fileChange, head, at))) return naming(match, 'file', '', match[1])
  if ((match = matchAt(counted, head, at))) return naming(match, match[3] ? 'step' : 'phase')
  if ((match = matchAt(taskId, head, at) ?? matchAt(unnumbered, head, at))) return naming(match, 'task')
  if ((match = matchAt(bare, head, at))) return naming(match, 'number')
  return undefined
}

/** A numbered step runs on, over indented or wrapped lines, until it has named its target. */
function statementEnd(head: string, from: number, to: number): number {
  let targeted = false
  for (let next = past(unlabelled, head, to); next > to; next = past(unlabelled, head, to)) {
    const line = head.slice(from, to).trimEnd()
    const arrow = splitTarget(line)
    targeted ||= arrow !== undefined
    const following = head.slice(to + 1, next)
    const goesOn = targeted
      ? arrow?.targetFrom === line.length || /[,，、]$/.test(line)
      : /^[\s\p{Ll}(`]/u.test(following) || splitTarget(following) !== undefined
    if (!goesOn) break
    ;[from, to] = [to + 1, next]
  }
  return to
}

export function leadOf(head: string): Lead {
  const box = matchAt(checkbox, head, 0)
  const start = box?.[0].length ?? 0
  const afterOrnament = past(ornament, head, start)
  const strong = matchAt(emphasis, head, afterOrnament)?.[0] ?? ''
  const naming = namingAt(head, past(ornament, head, afterOrnament + strong.length))
  const newline = head.indexOf('\n')
  let from = start
  let to = newline === -1 ? head.length : newline
  let open = ''
  if (naming) {
    from = past(separator, head, past(aside, head, naming.to))
    if (strong && head.startsWith(strong, from)) from = past(separator, head, from + 2)
    else open = strong
  }
  from = past(notes, head, from)
  const line = head.slice(0, to).trimEnd()
  const done = /^[xX✓✔]/.test(box?.[1] ?? '') || isFinished(line)

  if (!open && line.startsWith('**', from) && line.indexOf('**', from + 2) === line.length - 2)
    [from, open] = [from + 2, '**']
  const closes = open ? line.indexOf(open, from) : -1
  const numbered = naming?.form === 'bracket'
  if (numbered) to = statementEnd(head, from, to)
  const target = numbered && closes !== -1 && splitTarget(head.slice(closes, to)) ? to : undefined
  if (closes !== -1) to = closes
  else if (!numbered)
    for (let next = past(wrapped, head, to); next > to; next = past(wrapped, head, to)) to = next

  const title = trimmed(head, { from: Math.min(from, to), to })
  return {
    mark: box?.[1],
    form: naming?.form ?? 'plain',
    word: naming?.word ?? '',
    label: naming?.label ?? '',
    labelFrom: naming?.labelFrom ?? 0,
    title,
    end: target ?? title.to,
    done,
    bold: strong !== '',
  }
}

/**
 * A title without the checkbox and numbering that its writer put before it: the plan has its own.
 * What would still be read as numbering is put in quotes. A phase's name may be kept as part of the title.
 */
export function withoutLead(title: string, keepPhase = true): string {
  const isLed = ({ form, mark }: Lead) =>
    mark !== undefined || (form !== 'plain' && !(keepPhase && form === 'phase'))
  const lead = leadOf(title)
  if (!isLed(lead)) return title
  const rest = title.slice(lead.title.from).replace(lead.bold ? '**' : '', '')
  return rest === '' || isLed(leadOf(rest)) ? `"${title}"` : rest
}

/** Whether a line starts a step of its own, where Markdown would join it to the paragraph above. */
export function opensStep(line: string): boolean {
  const at = past(emphasis, line, 0)
  const naming = namingAt(line, at)
  if (!naming?.label) return false
  return (
    naming.form === 'bracket' ||
    at > 0 ||
    /^(?:[:：．）、]|[.)] | [—–-] )/.test(line.slice(naming.to, naming.to + 3)) ||
    /^[①-⑳]/.test(line)
  )
}
