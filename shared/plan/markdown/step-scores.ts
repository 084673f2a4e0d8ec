/**
 * How strongly each way of writing marks blocks as a plan's steps, the strongest first. The family with the highest
 * score gives the steps. "In steps" is under a heading such as "Steps", "in work" under one such as "Changes", and an
 * aside is a section such as "Risks". Where a score is marked "less level", `###` scores 3 below it, so outer headings win.
 */
export const scores = {
  /** `[1] Add the route` */
  bracketLine: 110,
  bracketHeading: 105,
  /** `## Task 1`, less level. */
  taskHeading: 100,
  /** `#### [NEW] shelf.sql` */
  fileHeading: 88,
  /** `- [ ] Task 1` */
  taskCheckbox: 86,
  /** `**Step 1:** Add the route` */
  taskLine: 85,
  /** `- [ ] 1.1 Add the route` */
  numberedCheckbox: 84,
  /** `| TASK-001 | Add the route |` */
  taskRow: 82,
  /** `### 1. Add the route`, less level. */
  numberedHeadingInSteps: 83,
  /** Less level. */
  numberedHeadingInWork: 80,
  milestoneHeading: 79,
  /** A list whose numbers run on from one phase to the next. */
  listAcrossPhases: 76,
  /** Under a phase, a step or a numbered category. */
  groupedCheckbox: 75,
  /** `## Phase 1`, less level. */
  phaseHeading: 72,
  /** Numbered headings or lines in no special section, most of which read as instructions. */
  numberedInstructions: 70,
  listInSteps: 64,
  checkboxInSteps: 63,
  /** With numbers, or with a column that is named for steps. */
  markedTableInSteps: 62,
  taskLineInStep: 60,
  listInWork: 59,
  checkboxInWork: 58,
  phaseLine: 57,
  /** In no special section, less level. */
  numberedHeading: 56,
  checkbox: 52,
  listInPhase: 50,
  namedAndNumberedTable: 47,
  /** A family must score above this to be more than a guess. */
  headingInSteps: 46,
  listUnderNoHeading: 45,
  /** `### Stap 1: …`, in a language whose words are not known. */
  unknownNaming: 45,
  /** A family must score above this to be offered as another level. */
  namedTable: 44,
  /** A list under only a few of several headings, which is their detail. */
  listUnderFewHeadings: 43,
  listInStep: 42,
  bulletsInSteps: 40,
  plainTableInSteps: 39,
  /** `Task 1` or `Phase 1`, under an aside. */
  headingInAside: 35,
  /** The longest numbered run, in a language whose words are not known. */
  longestRun: 32,
  /** From here down, blocks are steps only if most of them read as instructions. */
  doubtful: 31,
  bullets: 30,
  /** Indented checkboxes, which need not read as instructions and are always offered as a level. */
  nestedCheckbox: 20,
} as const

/** Added to a score, to decide between families that are otherwise alike. */
export const bonuses = { headingSaysSteps: 2, boldNumber: 1 } as const
