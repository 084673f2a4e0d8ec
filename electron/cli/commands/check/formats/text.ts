import { styleText } from 'node:util'
import { hasSureFix } from '#shared/checks/fixes'
import { folded, formalities } from '#shared/checks/importance'
import type { Diagnostic, Severity } from '#shared/checks/model'
import { counted } from '#shared/checks/wording'
import { pathFromHere } from '../../../paths/path-from-here'
import type { CheckedPlan, CheckRun } from './model'
import { whatWasChecked } from './what-was-checked'
import { printable } from '../../../terminal/printable'

const shownBefore = 40
const shownWidth = 110
const colours = { blocker: 'red', warning: 'yellow', info: 'cyan' } as const

const coloured = process.stdout.isTTY && process.stdout.hasColors()
const styled: typeof styleText = (style, text) => (coloured ? styleText(style, text) : text)

const wide = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{EPres}\u3000-\u303f\uff01-\uff60]/gu

/** Most lines are plain, which spares compiling the two Unicode classes. */
const columnsOf = (text: string) =>
  /^[ -~…—–→“”’]*$/.test(text) ? text.length : text.replace(/\p{M}/gu, '').replace(wide, '  ').length

/** The source line with the range underlined. A long line is cut to the part around it. */
function excerpt({ plan: { text }, positionAt }: CheckedPlan, { range, severity }: Diagnostic): string[] {
  const { line, column } = positionAt(range.from)
  const cut = column > shownWidth - shownBefore
  const from = range.from - (cut ? shownBefore : column - 1)
  const [whole = ''] = text.slice(from, from + shownWidth + 1).split('\n', 1)
  const source = whole.slice(0, shownWidth)
  const shown = (part: string) => printable(part.replaceAll('\t', '  '))
  const lead = cut ? '…' : ''
  const indent = columnsOf(lead + shown(source.slice(0, range.from - from)))
  const marks = '^'.repeat(Math.max(1, columnsOf(shown(source.slice(range.from - from, range.to - from)))))
  const gutter = (label: string) => styled('dim', `${label.padStart(6)} |`)
  return [
    `${gutter(String(line))} ${lead}${shown(source)}${whole === source ? '' : '…'}`,
    `${gutter('')} ${' '.repeat(indent)}${styled(colours[severity], marks)}`,
  ]
}

const nameOf = ({ found }: CheckedPlan) => printable(pathFromHere(found.path) ?? found.path)

/** A rule's other findings. Those about form need only their lines. */
function describeRepeats({ positionAt }: CheckedPlan, repeats: Diagnostic[]): string[] {
  const [first] = repeats
  const lineOf = ({ range }: Diagnostic) => positionAt(range.from).line
  if (!first) return []
  if (formalities.has(first.rule) && first.severity !== 'blocker') {
    const lines = [...new Set(repeats.map(lineOf))]
    return [`${repeats.length} more like this, on line${lines.length > 1 ? 's' : ''} ${lines.join(', ')}.`]
  }
  return repeats.map(
    (each) => `Also line ${lineOf(each)}: ${[each.message, each.evidence].filter(Boolean).join(' ')}`,
  )
}

function describe(checked: CheckedPlan, name: string, diagnostic: Diagnostic, repeats: Diagnostic[]): string {
  const { severity, message, rule, evidence, fix } = diagnostic
  const { line, column } = checked.positionAt(diagnostic.range.from)
  const place = styled('bold', `${name}:${line}:${column}:`)
  return [
    `${place} ${styled(colours[severity], `${severity}:`)} ${printable(message)} ${styled('dim', `[${rule}]`)}`,
    ...excerpt(checked, diagnostic),
    ...(evidence ? [`         Evidence: ${printable(evidence.replace(/\s+/g, ' '))}`] : []),
    ...(fix ? [`         ${fix.guess ? 'Perhaps' : 'Fix'}: ${printable(fix.title)}`] : []),
    ...describeRepeats(checked, repeats).map((line) => `         ${printable(line)}`),
    '',
  ].join('\n')
}

function summary(run: CheckRun): string[] {
  const { plans, skipped } = run
  const all = plans.flatMap(({ diagnostics }) => diagnostics)
  const total = (wanted: Severity) => all.filter(({ severity }) => severity === wanted).length
  const fixable = all.filter(hasSureFix).length
  const totals = [
    counted(total('blocker'), 'blocker'),
    counted(total('warning'), 'warning'),
    counted(total('info'), 'note'),
  ]
  return [
    ...plans.filter(({ fixed }) => fixed).map((checked) => `Fixed ${nameOf(checked)}.`),
    plans.length > 0 && `Checked ${counted(plans.length, 'plan')}: ${totals.join(', ')}.`,
    ...whatWasChecked(run).map((line) => printable(line)),
    fixable > 0 && `--fix can repair ${fixable} of them.`,
    skipped > 0 &&
      `Left out ${counted(skipped, 'executed or archived plan')}. Add --all to check everything.`,
  ].filter((line) => line !== false)
}

export function format(run: CheckRun): string {
  const findings = run.plans.flatMap((checked) => {
    const name = nameOf(checked)
    return folded(checked.diagnostics).map(({ first, repeats }) => describe(checked, name, first, repeats))
  })
  return [...findings, ...summary(run)].map((part) => `${part}\n`).join('')
}
