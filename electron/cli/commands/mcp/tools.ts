import * as v from 'valibot'
import { positionsIn } from '#shared/plan/text'
import { planPlaces } from '../../../agents/plan-places'
import { withHost } from '../../../client/connect'
import { Checker } from '../../../project/checking/checker'
import { locate } from '../../../project/finding/root'
import { keepPlan } from '../../waiting/kept-plan'
import { Reviews } from './reviews'

type Result = Record<string, unknown>

/** Below the shortest limit that a known client puts on a call, which is 60 seconds. */
const defaultWait = 45

const parameters = {
  path: { type: 'string', description: "The plan's Markdown file" },
  plan: { type: 'string', description: 'The whole plan as Markdown, if it has no file' },
  review: { type: 'string', description: 'The review that submit_plan returned' },
  seconds: {
    type: 'number',
    description: `How long to wait before answering "pending" (default ${defaultWait})`,
  },
  part: { type: 'number', description: 'Which part of a long verdict to return, from 1' },
  thread: { type: 'string', description: 'A thread from list_threads' },
  body: { type: 'string', description: 'The reply' },
}

const seconds = v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(86_400)), defaultWait)
const fileOrText = { path: v.optional(v.string()), plan: v.optional(v.string()) }

function tool<Entries extends v.ObjectEntries>(
  about: { name: string; description: string; readOnly: boolean },
  entries: Entries,
  call: (
    input: v.InferOutput<v.ObjectSchema<Entries, undefined>>,
    signal: AbortSignal,
  ) => Result | Promise<Result>,
) {
  const properties = Object.fromEntries(Object.entries(parameters).filter(([name]) => name in entries))
  const required = Object.keys(entries).filter((name) => entries[name]?.type !== 'optional')
  return {
    ...about,
    inputSchema: { type: 'object' as const, properties, required },
    call(input: unknown, signal: AbortSignal) {
      const parsed = v.safeParse(v.object(entries), input, { abortEarly: true })
      if (!parsed.success) throw new Error(`${v.getDotPath(parsed.issues[0])}: ${parsed.issues[0].message}`)
      return call(parsed.output, signal)
    },
  }
}

function locateFile(path: string) {
  const { root, file } = locate(path, planPlaces)
  if (!file) throw new Error(`${path} is a folder. Name a plan's Markdown file.`)
  return { root, file }
}

/** No tool gives a verdict. */
export function createTools(agentName: () => string | undefined) {
  const reviews = new Reviews()
  /** A text that is only checked has a file of its own, so that it cannot change the plan under review. */
  function fileOf({ path, plan }: { path?: string; plan?: string }, use: string) {
    if (path && !plan) return locateFile(path)
    if (plan && !path)
      return { root: locate('.', planPlaces).root, file: keepPlan('mcp', reviews.session + use, plan) }
    throw new Error('Give either "path" or "plan".')
  }

  return [
    tool(
      {
        name: 'check_plan',
        description: 'Finds mistakes in a plan. Fix its blockers before you submit it. This is no approval.',
        readOnly: true,
      },
      fileOrText,
      (input) => {
        const { root, file } = fileOf(input, 'check')
        const { plan, report } = new Checker(root, planPlaces).check(file)
        const positionOf = positionsIn(plan.text)
        const diagnostics = report.diagnostics.map(({ rule, severity, message, range }) => ({
          rule,
          severity,
          message,
          line: positionOf(range.from).line,
        }))
        return { steps: plan.steps.length, diagnostics }
      },
    ),
    tool(
      {
        name: 'submit_plan',
        description:
          'Puts a plan before a person and waits for the verdict. Only the status "approved" lets you start the work. After "changes_requested", revise the plan and submit it again.',
        readOnly: true,
      },
      { ...fileOrText, seconds },
      (input, signal) =>
        reviews.wait(reviews.submit(fileOf(input, 'submit').file, agentName()), input.seconds, signal),
    ),
    tool(
      {
        name: 'wait_for_verdict',
        description: 'Waits again for a review that is "pending". Call it until the status changes.',
        readOnly: true,
      },
      { review: v.string(), seconds, part: v.optional(v.number()) },
      (input, signal) => reviews.wait(input.review, input.seconds, signal, input.part),
    ),
    tool(
      {
        name: 'list_threads',
        description: "Lists the reviewers' comments and requests on a plan.",
        readOnly: true,
      },
      { path: v.string() },
      async ({ path }) => ({
        threads: await withHost((host) => host.send('agent.threads', { path: locateFile(path).file })),
      }),
    ),
    tool(
      {
        name: 'reply_to_thread',
        description: "Answers a reviewer's comment. It does not close the thread.",
        readOnly: false,
      },
      { path: v.string(), thread: v.string(), body: v.string() },
      async ({ path, thread, body }) => {
        const reply = { path: locateFile(path).file, thread, body, agentName: agentName() ?? 'MCP client' }
        await withHost((host) => host.send('agent.reply', reply))
        return { replied: thread }
      },
    ),
  ]
}
