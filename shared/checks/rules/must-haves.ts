import type { YamlNode, YamlScalar } from '../../plan/model'
import { entryOf } from '../../plan/frontmatter/yaml-nodes'
import { asScalar, field, isReadable, keyRange, mustHaves, scalarIn } from '../gsd/frontmatter'
import { writtenInPhase } from '../gsd/members'
import { writtenFiles } from '../gsd/tasks'
import { baseName, cleanPath, isPlainFile } from '../paths'
import { letter } from '../prose'
import { defineRule } from '../rule'
import { plainExcerpt, quote } from '../wording'

const missing = defineRule({
  id: 'must-haves-missing',
  dimension: '6',
  severity: 'blocker',
  summary:
    'The plan has `must_haves`. Having no `truths` or no `artifacts` in them is a warning. Quick tasks are exempt.',
  *check({ plan, facts }) {
    if (!isReadable(plan, 'must_haves') || facts.phase?.quick) return
    const node = field(plan, 'must_haves')
    const range = keyRange(plan, 'must_haves')
    if (node && (node.kind === 'list' || asScalar(node))) return
    if (!node)
      yield {
        range,
        subject: 'absent',
        message: 'The frontmatter has no must_haves, so nothing says when the plan has succeeded.',
      }
    else if ((['truths', 'artifacts', 'key_links'] as const).every((key) => !mustHaves(plan, key).length))
      yield {
        range,
        subject: 'empty',
        message: 'must_haves is empty, so nothing says when the plan has succeeded.',
      }
    else if (!mustHaves(plan, 'truths').length)
      yield {
        range,
        severity: 'warning',
        subject: 'truths',
        message: 'must_haves has no truths. List what a user can observe afterwards.',
      }
    else if (!entryOf(node, 'artifacts'))
      yield {
        range,
        severity: 'warning',
        subject: 'artifacts',
        message: 'must_haves has no artifacts. List the files that must exist afterwards.',
      }
  },
})

const part =
  'librar(?:y|ies)|packages?|dependenc(?:y|ies)|schema|files?|modules?|class|middleware|migrations?|tables?|sdk|component|hook|function|interface|model|endpoint|service|client|provider|type'

const implementationDetail = new RegExp(
  [
    String.raw`\b(?:${part})\b.{0,30}\b(?:installed|added|created|updated|configured|imported|implemented|defined|set up|written|initiali[sz]ed|exported)(?: (?:for|from|in|to) \S+)?\.?$`,
    String.raw`^\S+ (?:is |are )?(?:installed|configured|added to (?:package\.json|(?:the )?dependencies))\.?$`,
    String.raw`\b(?:table|column|index) exists in the (?:database|schema)|^uses \S+(?: (?:for|library|package)\b.*)?$`,
    '(?:ライブラリ|パッケージ).{0,10}(?:インストール|導入)|(?:библиотека|пакет) .{0,30}(?:установлен|подключен)|установлена? (?:библиотека|пакет)',
  ].join('|'),
  'i',
)

const truthOf = (node: YamlNode) => asScalar(node) ?? scalarIn(node, 'statement')

const observable = defineRule({
  id: 'truth-not-observable',
  dimension: '6',
  severity: 'warning',
  guesses: true,
  summary: 'A truth is something that a user can observe, not a detail such as “library installed”.',
  *check({ plan }) {
    for (const truth of mustHaves(plan, 'truths').map(truthOf)) {
      if (
        !truth ||
        truth.value.split(/\s+/).length > 7 ||
        /\b(?:users?|can|when|after|no|not)\b/i.test(truth.value)
      )
        continue
      const detail = implementationDetail.exec(truth.value.slice(0, 200))
      if (detail)
        yield {
          range: truth.range,
          message: `The truth ${quote(truth.value)} describes the implementation. Say what a user can do or see.`,
          evidence: `It is short, and says ${quote(detail[0])}.`,
        }
    }
  },
})

/** Only parses the pattern: nothing from a plan is ever run as a regular expression. */
export function patternFault({ value }: YamlScalar): string | undefined {
  if (value.length > 512) return 'is longer than the 512 characters that GSD accepts'
  try {
    RegExp(value.replace(/\(\?[imsU]+\)/g, '').replaceAll('(?P<', '(?<'))
  } catch {
    return 'is not a valid regular expression'
  }
  const unsupported = /\(\?<?[=!]|\\[1-9]/.test(value.replace(/\\\D/g, ''))
  return unsupported ? 'uses look-around or a back-reference, which GSD cannot run' : undefined
}

const artifactShape = defineRule({
  id: 'artifact-incomplete',
  dimension: '6',
  severity: 'warning',
  summary:
    'Each artifact has a `path` and says what it `provides`; `min_lines` is a number, and `exports` are names.',
  *check({ plan }) {
    const artifacts = mustHaves(plan, 'artifacts')
    const text = artifacts.find((artifact) => artifact.kind !== 'map')
    if (text)
      yield {
        range: text.range,
        subject: 'plain-text',
        message: 'GSD verifies no artifact that is plain text. Give each a path and a provides.',
      }
    for (const artifact of artifacts.filter(({ kind }) => kind === 'map')) {
      const path = scalarIn(artifact, 'path')
      if (!path) {
        yield { range: artifact.range, subject: 'path', message: 'An artifact has no path.' }
        continue
      }
      const name = plainExcerpt(path.value)
      const [lines, exported] = [entryOf(artifact, 'min_lines'), entryOf(artifact, 'exports')]
      if (!scalarIn(artifact, 'provides'))
        yield {
          range: path.range,
          subject: ['provides', path.value],
          message: `The artifact ${name} has no provides. Say what it is for.`,
        }
      if (lines && !/^\d+$/.test(asScalar(lines)?.value ?? ''))
        yield {
          range: lines.range,
          subject: ['min_lines', path.value],
          message: `min_lines of ${name} must be a whole number.`,
        }
      if (exported?.kind === 'map')
        yield {
          range: exported.range,
          subject: ['exports', path.value],
          message: `exports of ${name} must be a list of names.`,
        }
    }
  },
})

const fileNames = new RegExp(`[${letter}\\d_.-]*[${letter}\\d]|[_.-]+`, 'g')

const unplanned = defineRule({
  id: 'artifact-unplanned',
  dimension: '6',
  severity: 'warning',
  summary: 'Each artifact exists already, or a plan of the phase writes it.',
  *check({ plan, facts: { phase, source, past } }) {
    let named: Set<string> | undefined
    for (const artifact of mustHaves(plan, 'artifacts')) {
      const written = scalarIn(artifact, 'path')
      const path = cleanPath(written?.value ?? '')
      if (!written || !isPlainFile(path) || path.startsWith('.planning/') || writtenFiles(plan).has(path))
        continue
      if ((source && source.kindOf(path) !== 'missing') || (phase && writtenInPhase(phase).has(path)))
        continue
      named ??= new Set(plan.text.slice(plan.frontmatter?.range.to).match(fileNames))
      if (named.has(baseName(path))) continue
      yield {
        range: written.range,
        message: `The artifact ${plainExcerpt(path)} must exist afterwards, but no task writes or mentions it.`,
        severity: past && !source ? 'info' : undefined,
      }
    }
  },
})

export const mustHaveRules = [missing, observable, artifactShape, unplanned]
