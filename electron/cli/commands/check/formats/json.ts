import { byImportance } from '#shared/checks/importance'
import type { Step } from '#shared/plan/model'
import type { CheckedPlan, CheckRun } from './model'
import { printableDocument } from '../../../terminal/printable'

function describe({ found, plan, diagnostics, dimensions, code, positionAt, fixed }: CheckedPlan) {
  const step = ({ number, title, range, type, group, done, files, substeps }: Step): object => ({
    number,
    title,
    line: positionAt(range.from).line,
    type,
    group,
    done,
    files: files.map(({ value }) => value),
    substeps: substeps.length > 0 ? substeps.map(step) : undefined,
  })
  return {
    path: found.path,
    dialect: plan.dialect,
    title: plan.title,
    stage: found.stage,
    fixed,
    steps: plan.steps.map(step),
    diagnostics: byImportance(diagnostics).map(
      ({ rule, dimension, severity, message, range, evidence, step, fix }) => {
        const end = positionAt(range.to)
        const place = { ...positionAt(range.from), endLine: end.line, endColumn: end.column }
        return { rule, dimension, severity, message, ...place, step, evidence, fix: fix?.title }
      },
    ),
    dimensions,
    code: code?.tally && {
      tally: code.tally,
      references: code.references
        .filter(({ standing }) => standing !== 'mention')
        .map(({ kind, value, range, step: number, intent, standing, target, reason }) => ({
          kind,
          value,
          ...positionAt(range.from),
          step: number,
          intent,
          standing,
          target,
          reason,
        })),
    },
  }
}

export const format = ({ plans, errors, skipped }: CheckRun) =>
  printableDocument(`${JSON.stringify({ plans: plans.map(describe), errors, skipped })}\n`)
