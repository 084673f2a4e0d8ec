import type { Fix } from '../plan/model'
import type { Range } from '../plan/text'
import type { CodeReport } from './reference'

/** GSD's plan-quality dimensions, between the file's schema and the review protocol's rules. */
export const dimensionTitles = {
  schema: 'Schema',
  code: 'Code',
  '1': 'Requirement coverage',
  '2': 'Task completeness',
  '3': 'Dependencies',
  '4': 'Key links',
  '5': 'Scope',
  '6': 'Verification derivation',
  '7': 'Context compliance',
  '7b': 'Scope reduction',
  '7c': 'Architectural tiers',
  '8': 'Automated verification',
  '9': 'Cross-plan data contracts',
  '10': 'CLAUDE.md compliance',
  '11': 'Research resolution',
  '12': 'Pattern compliance',
  protocol: 'Review protocol',
} as const

export type Dimension = keyof typeof dimensionTitles

/** The order in which they are listed. An object lists its whole-number keys first, so the titles cannot give it. */
export const dimensions: Dimension[] = [
  'schema',
  'code',
  '1',
  '2',
  '3',
  '4',
  '5',
  '6',
  '7',
  '7b',
  '7c',
  '8',
  '9',
  '10',
  '11',
  '12',
  'protocol',
]

export const inDimensionOrder = (results: DimensionResult[]) =>
  results.toSorted((a, b) => dimensions.indexOf(a.dimension) - dimensions.indexOf(b.dimension))

export type Severity = 'blocker' | 'warning' | 'info'

type Datum = string | number | undefined

export interface Diagnostic {
  rule: string
  dimension: Dimension
  severity: Severity
  message: string
  range: Range
  /**
   * What it is about, where its rule, its step and the words in its range do not say: the id of an uncovered
   * requirement, say. It is part of the finding's key, so it holds no sentence, and nothing that unrelated typing
   * changes, such as a line number. A rule gives one to all its findings or to none.
   */
  subject?: Datum | Datum[]
  /** What a rule that guesses based its guess on. */
  evidence?: string
  /** The step that it concerns. */
  step?: number
  fix?: Fix
}

export interface DimensionResult {
  dimension: Dimension
  /** `human`: nothing was found, but a machine cannot decide this dimension alone. */
  outcome: 'passed' | 'failed' | 'skipped' | 'human'
  /** Why it was skipped, or what a person should look at. */
  reason?: string
}

export interface Report {
  diagnostics: Diagnostic[]
  dimensions: DimensionResult[]
  /** Absent when the project has no code. */
  code?: CodeReport
  /** The rules about the code were left out, or could not run. So a finding of theirs may be missing. */
  codeUnchecked?: true
}

/** The part of a project's settings that rules read. */
export interface CheckSettings {
  severities: Record<string, Severity | 'off'>
  /** For rules that `severities` leaves at their defaults: the least severity that a finding has. */
  atLeast?: Record<string, Severity>
  /** Hold prose plans to the review protocol's rules as well. */
  protocolForProse: boolean
}

/** A requirement, decision or plan that a plan can name, and where it is defined. */
export interface Definition {
  kind: 'requirement' | 'decision' | 'plan'
  id: string
  text: string
  path: string
  line: number
}

export interface PhasePlan {
  /** As in `depends_on`: `04-02`. */
  id: string
  path: string
  title: string
  declaredWave?: number
  /** Where it declares that. */
  waveLine?: number
  /** The wave that it would really run in. Absent on or after a cycle. */
  effectiveWave?: number
  onCycle: boolean
  dependsOn: { id: string; line: number }[]
  files: { path: string; line: number }[]
  /** The requirements and decisions that it takes up. */
  covers: { id: string; line: number }[]
}

/** A GSD phase as a whole, for the board and for completion. */
export interface PhaseOverview {
  name: string
  plans: PhasePlan[]
  /** The phase's own requirements and decisions. */
  needs: Definition[]
  /** Files that several plans of one wave write, by plan id. */
  clashes: { file: string; plans: string[] }[]
}
