import type { MarkdownPlan, NumberedPlan, Plan, Step } from '../../plan/model'
import { replace, type Located } from '../../plan/text'
import { cached } from '../cache'
import { fix } from '../fixes'
import { startOf } from '../gsd/frontmatter'
import { filesOf } from '../gsd/tasks'
import { isPlainFile } from '../paths'
import { firstMatch, isConcrete, wordCount } from '../prose'
import { defineProtocolRule } from '../rule'
import { counted, listOf, quote } from '../wording'

type ProtocolPlan = NumberedPlan | MarkdownPlan

/** A step's target may be an artefact of any kind, such as “release notes”, and only files count. */
const isFile = (target: string) =>
  isPlainFile(target) || /^(?:\S*\/)?(?:\.[\w.-]+|[A-Z]\w*file|LICENSE|README)$/.test(target)

const filesIn = (step: Step) => filesOf(step).filter(({ value }) => isFile(value))

const namedFiles = cached((plan: Plan) => new Set(plan.steps.flatMap(filesIn).map((file) => file.value)).size)

const statedFiles = ({ fileCount }: ProtocolPlan) => fileCount && firstMatch(fileCount, /\d+/g)

const fileCountOf = (plan: ProtocolPlan) =>
  Math.max(namedFiles(plan), Number(statedFiles(plan)?.value.normalize('NFKC') ?? 0))

/** Has real content, rather than a placeholder such as `___` or “TBD”. */
const isFilledIn = (part?: Located) =>
  !!part &&
  (wordCount(part.value) > 0 || /\d/.test(part.value)) &&
  !/_{3}|^\W*(?:<[^>]*>|tbd|todo)\W*$/i.test(part.value.slice(0, 300))

const titleOf = (plan: Plan) => plan.headings[0]?.range ?? startOf(plan)

/** “None” or “N/A”, which is a fair answer for risks but not for a required kill condition. */
const declines =
  /^[\s"«“*_(]*(?:none|no|n\/?a|not (?:needed|required|applicable)|нет|отсутствует|не (?:нужно|нужен|требуется))[\s"»”*_).]*$/i

const killCondition = defineProtocolRule({
  id: 'kill-condition-missing',
  severity: 'blocker',
  summary: 'A plan with 5 or more files, or HIGH risk, says when it has failed.',
  *check({ plan }) {
    const risky = /^\W*(?:high|высок)/i.test(plan.risk?.value ?? '') ? plan.risk : undefined
    const stated =
      isFilledIn(plan.killCondition) && !declines.test(plan.killCondition?.value.slice(0, 100) ?? '')
    if (stated || (!risky && fileCountOf(plan) < 5)) return
    yield {
      range: (plan.killCondition ?? risky ?? plan.fileCount)?.range ?? titleOf(plan),
      subject: risky ? 'risk' : 'files',
      message: `A plan ${risky ? 'of HIGH risk' : 'with 5 or more files'} needs a kill condition: “This plan has failed if …”.`,
    }
  },
})

const boundaries = defineProtocolRule({
  id: 'boundaries-missing',
  severity: 'warning',
  summary: 'The plan says what it leaves out.',
  *check({ plan }) {
    const heading = plan.language === 'ru' ? 'Что НЕ входит в план' : 'Out of scope'
    if (!plan.boundaries.some(isFilledIn))
      yield { range: titleOf(plan), message: `The plan states no boundaries. List them under “${heading}”.` }
  },
})

const risks = defineProtocolRule({
  id: 'risks-missing',
  severity: 'warning',
  summary: 'The plan says what could go wrong.',
  *check({ plan }) {
    const heading = plan.language === 'ru' ? 'Риски' : 'Risks'
    if (!plan.risks.some(isFilledIn))
      yield { range: titleOf(plan), message: `The plan states no risks. List them under “${heading}”.` }
  },
})

const header = defineProtocolRule({
  id: 'header-incomplete',
  severity: 'info',
  summary:
    'The header gives the number of files, the risk and the time. A risk other than LOW, MEDIUM or HIGH warns.',
  *check({ plan }) {
    const { fileCount, risk, time } = plan
    const parts = Object.entries({ 'file count': fileCount, 'risk level': risk, time })
    const absent = parts.filter(([, part]) => !part).map(([name]) => name)
    if (absent.length)
      yield {
        range: titleOf(plan),
        subject: absent,
        message: `The plan's header gives no ${listOf(absent, 'or')}.`,
      }
    if (risk && !/^\W*(?:low|medium|high|низк|средн|высок)(?!\/medium\/)/i.test(risk.value))
      yield {
        range: risk.range,
        severity: 'warning',
        subject: 'risk',
        message: `The risk must be LOW, MEDIUM or HIGH, not ${quote(risk.value)}.`,
      }
  },
})

const fileCount = defineProtocolRule({
  id: 'file-count-mismatch',
  severity: 'warning',
  summary: "The header's file count agrees with the files that the steps name.",
  *check({ plan }) {
    const [stated, named] = [statedFiles(plan), namedFiles(plan)]
    if (!stated || Number(stated.value) === named) return
    const fewer = named < Number(stated.value)
    // A step that names no file, or a folder or glob, may account for the rest.
    if (
      fewer &&
      (!named ||
        plan.steps.some(
          (step) => !step.files.length || filesOf(step).some(({ value }) => /\*|\/$/.test(value)),
        ))
    )
      return
    yield {
      range: stated.range,
      subject: named,
      message: `The header says ${counted(Number(stated.value), 'file')}, but the steps name ${named}.`,
      // Lowering the count could remove the need for a kill condition, so that is left to a person.
      fix:
        fewer && Number(stated.value) >= 5
          ? undefined
          : fix(`Set to ${named}`, replace(stated.range, String(named))),
    }
  },
})

const numbering = defineProtocolRule({
  id: 'step-numbering',
  severity: 'warning',
  summary: 'Steps are numbered 1, 2, 3 and so on, as review commands count them.',
  *check({ plan }) {
    if (plan.dialect !== 'numbered') return
    const wrong = plan.steps.flatMap(({ label, number }) => {
      const digits = label && firstMatch(label, /[\d０-９]+/g)
      return digits && Number(digits.value.normalize('NFKC')) !== number ? { digits, number } : []
    })
    const [first] = wrong
    if (first)
      yield {
        range: first.digits.range,
        step: first.number,
        message: `Step ${first.number} is numbered ${first.digits.value}. Review commands count from 1, in order.`,
        fix: {
          title: 'Renumber the steps',
          changes: wrong.map(({ digits, number }) => replace(digits.range, String(number))),
        },
      }
  },
})

const tooLong = defineProtocolRule({
  id: 'too-many-steps',
  severity: 'warning',
  summary: 'A plan of 10 or more steps is split into phases.',
  *check({ plan }) {
    const tenth = plan.steps[9]
    if (tenth)
      yield {
        range: tenth.titleRange,
        message: 'The plan has 10 or more steps. Split it into phases, and review each.',
      }
  },
})

const milestone = defineProtocolRule({
  id: 'file-milestone',
  severity: 'info',
  summary: 'A note when a plan reaches 3, 5, 10 and 20 files.',
  *check({ plan }) {
    const reached = [20, 10, 5, 3].find((files) => fileCountOf(plan) >= files)
    if (reached)
      yield {
        range: plan.fileCount?.range ?? titleOf(plan),
        subject: reached,
        message: `The plan touches ${reached} or more files. Check that it needs them all.`,
      }
  },
})

const vagueWords =
  /\b(?:improve|enhance|optimi[sz]e|polish|clean ?up|tidy|somehow|stuff|things|various|etc|as needed|better|look into|think|figure out)\b|улучш|оптимиз|доработ|поправ|разобрат|подума|почист|как-нибудь|и т\. ?д|по необходимости|лучше/i

const routine =
  /\b(?:run|commit|push)\b.{0,20}\b(?:tests?|build|lint\w*|changes)\b|(?:запустить|прогнать).{0,20}(?:тест|сборк|линт)/i

function isVague(plan: Plan, step: Step): boolean {
  const text = plan.text.slice(step.titleRange.from, step.range.to)
  if (filesIn(step).length || isConcrete(text) || routine.test(text)) return false
  return vagueWords.test(text) || wordCount(text) < 5
}

const signalToNoise = defineProtocolRule({
  id: 'signal-to-noise',
  severity: 'warning',
  guesses: true,
  summary: 'There are at least two concrete steps for each vague one.',
  *check({ plan }) {
    const vague = plan.steps.filter((step) => isVague(plan, step))
    if (vague[0] && plan.steps.length - vague.length < 2 * vague.length)
      yield {
        range: vague[0].titleRange,
        message:
          'The plan has fewer than two concrete steps for each vague one. Name files, functions or commands.',
        evidence: `${vague.length} of ${counted(plan.steps.length, 'step')} name nothing definite: ${listOf(vague.map((step) => quote(step.title, 40)))}.`,
      }
  },
})

export const protocolRules = [
  killCondition,
  boundaries,
  risks,
  header,
  fileCount,
  numbering,
  tooLong,
  milestone,
  signalToNoise,
]
