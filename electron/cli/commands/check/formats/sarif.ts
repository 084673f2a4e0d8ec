import { sep } from 'node:path'
import { pathToFileURL } from 'node:url'
import { byImportance } from '#shared/checks/importance'
import { rules } from '#shared/checks/rules'
import { version } from '../../../../../package.json'
import { pathFromHere } from '../../../paths/path-from-here'
import type { CheckedPlan, CheckRun } from './model'
import { whatWasChecked } from './what-was-checked'
import { printableDocument } from '../../../terminal/printable'

const levels = { blocker: 'error', warning: 'warning', info: 'note' }

/** SARIF reads `[text](target)` in a message as a link, and braces as placeholders. */
const plain = (text: string) => ({ text: text.replace(/[[\]\\]/g, '\\$&').replace(/[{}]/g, '$&$&') })

function results({ found, diagnostics, positionAt }: CheckedPlan) {
  const uri =
    pathFromHere(found.path)?.split(sep).map(encodeURIComponent).join('/') ?? pathToFileURL(found.path).href
  return byImportance(diagnostics).map(({ rule, severity, message, evidence, range }) => {
    const [start, end] = [positionAt(range.from), positionAt(range.to)]
    const region = {
      startLine: start.line,
      startColumn: start.column,
      endLine: end.line,
      endColumn: end.column,
    }
    return {
      ruleId: rule,
      level: levels[severity],
      message: plain(evidence ? `${message} Evidence: ${evidence}` : message),
      locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
    }
  })
}

export function format(checkRun: CheckRun): string {
  const { plans, errors } = checkRun
  const descriptors = rules.map(({ id, summary, severity, dimension }) => ({
    id,
    shortDescription: plain(summary),
    defaultConfiguration: { level: levels[severity] },
    properties: { dimension },
  }))
  const toolExecutionNotifications = [
    ...errors.map((error) => ({ level: 'error', message: plain(error) })),
    ...whatWasChecked(checkRun).map((line) => ({ level: 'note', message: plain(line) })),
  ]
  const run = {
    tool: { driver: { name: 'Planroom', version, rules: descriptors } },
    invocations: [{ executionSuccessful: errors.length === 0, toolExecutionNotifications }],
    columnKind: 'utf16CodeUnits',
    results: plans.flatMap(results),
  }
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] }
  return printableDocument(`${JSON.stringify(log)}\n`)
}
