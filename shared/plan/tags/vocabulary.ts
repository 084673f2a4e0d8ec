/** GSD's frontmatter keys, each with a line of help. */
export const frontmatterKeys: readonly {
  name: string
  help: string
  required?: true
  /** The key that it stands under. */
  parent?: string
  values?: readonly string[]
}[] = [
  { name: 'phase', required: true, help: "The phase folder's name, such as 03-post-feed." },
  { name: 'plan', required: true, help: "The plan's number within its phase, such as 02." },
  {
    name: 'type',
    required: true,
    values: ['execute', 'tdd'],
    help: 'execute, or tdd for a test-first plan.',
  },
  { name: 'wave', required: true, help: 'Plans of one wave run in parallel, after all earlier waves.' },
  {
    name: 'depends_on',
    required: true,
    help: 'The plans of this phase that must finish first, such as "03-01".',
  },
  { name: 'files_modified', required: true, help: 'Every file that the plan creates or changes.' },
  {
    name: 'autonomous',
    required: true,
    values: ['true', 'false'],
    help: 'false when a task waits for a person.',
  },
  { name: 'requirements', required: true, help: "The roadmap's requirement ids that the plan delivers." },
  { name: 'must_haves', required: true, help: 'What must hold once the plan has run.' },
  { name: 'user_setup', help: 'Set-up of outside services that only a person can do.' },
  { name: 'status', values: ['superseded'], help: 'superseded takes the plan out of its phase.' },
  { name: 'estimate', help: 'The expected size: tokens, tasks and confidence.' },
  { name: 'gap_closure', values: ['true'], help: 'true in a plan that closes gaps found by verification.' },
  { name: 'gap_ids', help: 'The gaps that the plan closes, such as G-7-1.' },
  { name: 'files_deleted', help: 'The exact paths that the plan removes.' },
  {
    name: 'coupling_justified',
    help: '"<plan id>: <reason>" for each plan that it is knowingly coupled to.',
  },
  { name: 'truths', parent: 'must_haves', help: 'Behaviour that a user can observe.' },
  { name: 'artifacts', parent: 'must_haves', help: 'Files that must exist, with real content.' },
  { name: 'key_links', parent: 'must_haves', help: 'The connections that make the artifacts work together.' },
  { name: 'prohibitions', parent: 'must_haves', help: 'What must not happen.' },
  { name: 'path', parent: 'artifacts', help: "The file's path from the project root." },
  { name: 'provides', parent: 'artifacts', help: 'What the file is for.' },
  { name: 'min_lines', parent: 'artifacts', help: 'With fewer lines, the file counts as a stub.' },
  { name: 'exports', parent: 'artifacts', help: 'Names that the file must export.' },
  { name: 'contains', parent: 'artifacts', help: 'Text or a pattern that the file must hold.' },
  { name: 'from', parent: 'key_links', help: 'The file or component that makes the connection.' },
  { name: 'to', parent: 'key_links', help: 'The file, endpoint or module that it reaches.' },
  { name: 'via', parent: 'key_links', help: 'How it connects, such as an import or a fetch.' },
  {
    name: 'pattern',
    parent: 'key_links',
    help: 'A regular expression that finds the connection in the source.',
  },
  { name: 'service', parent: 'user_setup', help: 'The outside service.' },
  { name: 'why', parent: 'user_setup', help: 'What the plan needs it for.' },
  { name: 'env_vars', parent: 'user_setup', help: 'Variables to set: a name and a source each.' },
  { name: 'dashboard_config', parent: 'user_setup', help: 'Settings to make: a task and a location each.' },
]

interface TaskType {
  name: string
  help: string
  /** The children that it cannot do without, in their usual order. */
  required: readonly string[]
  /** Children that the schema asks for, but GSD runs without. */
  recommended: readonly string[]
}

const work = {
  required: ['name', 'files', 'action', 'verify', 'done'],
  recommended: ['read_first', 'acceptance_criteria'],
}
const checkpoint = (kind: string, help: string, ...children: string[]): TaskType => ({
  name: `checkpoint:${kind}`,
  help,
  required: [...children, 'resume-signal'],
  recommended: ['name'],
})

export const taskTypes: readonly TaskType[] = [
  { name: 'auto', help: 'Work that the agent does alone.', ...work },
  { name: 'tracer', help: 'A thin first slice that works from end to end.', ...work },
  {
    name: 'tdd',
    help: 'Work whose tests are written first.',
    required: ['name', 'files', 'behavior', 'implementation', 'verify', 'done'],
    recommended: [],
  },
  checkpoint('human-verify', 'Waits while a person checks the result.', 'what-built', 'how-to-verify'),
  checkpoint('decision', 'Waits while a person chooses an option.', 'decision', 'options'),
  checkpoint(
    'human-action',
    'Waits while a person does what the agent cannot.',
    'action',
    'instructions',
    'verification',
  ),
]

const top = ['']
const task = ['task']
const taskOrFeature = ['task', 'feature']

/** GSD's tags, with the tags that each may stand in. The empty name is the plan's body. */
export const planTags: readonly { name: string; parents: readonly string[]; help: string }[] = [
  { name: 'objective', parents: top, help: 'What the plan delivers, and why that matters.' },
  { name: 'execution_context', parents: top, help: 'The workflow files that the agent reads first.' },
  {
    name: 'context',
    parents: ['', 'task'],
    help: 'Files to read, as @path lines; in a decision, its background.',
  },
  { name: 'interfaces', parents: ['', 'context'], help: 'Types and signatures that the tasks build on.' },
  { name: 'tasks', parents: top, help: "The plan's tasks, in order." },
  { name: 'feature', parents: top, help: 'The one feature of a test-first plan.' },
  { name: 'threat_model', parents: top, help: 'Trust boundaries, threats and their mitigations.' },
  { name: 'verification', parents: ['', 'task'], help: 'How the result is checked afterwards.' },
  { name: 'success_criteria', parents: top, help: 'What makes the plan complete.' },
  { name: 'output', parents: top, help: 'The summary to write at the end.' },
  { name: 'task', parents: ['', 'tasks'], help: 'One unit of work, or a checkpoint.' },
  { name: 'name', parents: [...taskOrFeature, 'option'], help: 'A short title.' },
  { name: 'files', parents: taskOrFeature, help: 'Every file that the task creates or changes.' },
  { name: 'read_first', parents: task, help: 'Files to read before changing anything.' },
  { name: 'precondition', parents: task, help: 'What must hold before the task starts.' },
  { name: 'behavior', parents: taskOrFeature, help: 'The behaviour that the tests describe.' },
  { name: 'action', parents: task, help: 'Exact instructions: names, paths and values.' },
  { name: 'implementation', parents: taskOrFeature, help: 'How to make the tests pass.' },
  { name: 'verify', parents: task, help: 'A check that can tell success from failure.' },
  { name: 'acceptance_criteria', parents: task, help: 'Conditions that a command or a search can confirm.' },
  { name: 'done', parents: task, help: 'The finished result, in measurable terms.' },
  { name: 'reversibility', parents: task, help: 'How hard it is to undo: reversible, costly or one-way.' },
  { name: 'what-built', parents: task, help: 'What the person is asked to look at.' },
  { name: 'how-to-verify', parents: task, help: 'What the person does, and should see.' },
  { name: 'decision', parents: task, help: 'The question to settle.' },
  { name: 'options', parents: task, help: 'The choices, one <option> each.' },
  { name: 'instructions', parents: task, help: 'What the person must do.' },
  { name: 'resume-signal', parents: task, help: 'What the person says to carry on.' },
  { name: 'automated', parents: ['verify'], help: 'A command that fails when the task is not done.' },
  { name: 'fails_when', parents: ['verify'], help: 'What a failure of the command looks like.' },
  { name: 'human-check', parents: ['verify'], help: 'A check that needs a person.' },
  { name: 'manual', parents: ['verify'], help: 'A check to make by hand.' },
  { name: 'option', parents: ['options'], help: 'One choice, with its name, pros and cons.' },
  { name: 'pros', parents: ['option'], help: 'What speaks for the option.' },
  { name: 'cons', parents: ['option'], help: 'What speaks against it.' },
]

/** Text that cannot open or close a tag, a comment or a code span when it is put inside an element. */
export function escapeTagText(value: string): string {
  const safe = value
    .replace(/&(?=#?\w+;)/g, '&amp;')
    .replace(/<(?=[/!\p{L}])/gu, '&lt;')
    .replaceAll('~~~', '&#126;~~')
  const paired = !safe.includes('``') && safe.split('`').length % 2 === 1
  return paired ? safe : safe.replaceAll('`', '&#96;')
}

/** An empty task of a type. An unknown type gets the children of `auto`. */
export function taskSkeleton(type: string, number: number, title: string): string {
  const { required, recommended } = taskTypes.find(({ name }) => name === type) ?? work
  const children = planTags
    .filter(({ name }) => name !== 'name' && (required.includes(name) || recommended.includes(name)))
    .map(({ name }) => name)
  const ordered = type.startsWith('checkpoint:') ? required : children
  return [
    `<task type="${type}">`,
    `  <name>Task ${number}: ${escapeTagText(title)}</name>`,
    ...ordered.map((name) => `  <${name}></${name}>`),
    '</task>',
  ].join('\n')
}
