import * as v from 'valibot'

/** The newest format that this release reads, and the one that it writes. */
export const formatVersion = 1

export const reviewLimits = {
  fileBytes: 16 * 2 ** 20,
  headerBytes: 64 * 2 ** 10,
  files: 20_000,
  trustFileBytes: 2 ** 20,
} as const

const matching = (pattern: RegExp) => v.pipe(v.string(), v.regex(pattern))

/** No character that `allowed_signers` gives a meaning, that hides text, or that a program could take for an option. */
export const signerName = matching(/^[\p{L}\p{N}_][\p{L}\p{N}_.@+=:~%'-]{0,127}$/u)

/** In UTC, as `2027-01-04T17:33:39Z`, with or without milliseconds. */
export const timestamp = v.pipe(
  matching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{3})?Z$/),
  v.check((time) => !Number.isNaN(Date.parse(time))),
)

const sha256 = matching(/^[\da-f]{64}$/)

const fields = v.object({
  signer: signerName,
  /** `revise` and `reject` are verdicts, and `object` is a stance. `comment` leaves the signer's position as it was. */
  position: v.picklist(['approve', 'object', 'revise', 'reject', 'comment']),
  /** The position came from a pipe or a file, not from a person. */
  scripted: v.optional(v.literal('true')),
  /** The plan's path from the project's root, when it was judged. */
  plan: matching(/^[^\p{Cc}\p{Zl}\p{Zp}]{1,1000}$/u),
  /** The hash of the judged text, and of that text with its ticks cleared. */
  text: sha256,
  unticked: sha256,
  /** What was checked out when the text was judged. */
  commit: v.optional(matching(/^(?:[\da-f]{40}|[\da-f]{64})$/)),
  /** The id that `allowed_signers` gives its repository. */
  repository: v.optional(matching(/^[\w-]{1,64}$/)),
  /** By the signer's clock. It is shown, and decides nothing. */
  date: timestamp,
  /** The signer's latest verdict at that time, so that no later file says it again. */
  round: v.optional(matching(/^[\da-f]{12}$/)),
  /** The ids of the plan's statements that the signer had, parted by spaces. Only these come before this one. */
  follows: v.optional(matching(/^[\da-f ]+$/)),
})

/** The first lines of a review file. They are enough to tell whether it matters to a plan. */
export type Header = v.InferOutput<typeof fields>

export type Position = Header['position']

export const isAgainst = ({ position }: Header) => position !== 'approve' && position !== 'comment'

/** A file of a later release, which may say anything. */
export class NewerFormat extends Error {}

/** Reads the header from the start of a file with LF line ends. What it throws completes "The file …". */
export function parseHeader(start: string): Header {
  const version = /^planroom-review: ([1-9]\d{0,8})\n/.exec(start)?.[1]
  if (!version) throw new Error('is no review file')
  if (Number(version) !== formatVersion)
    throw new NewerFormat(`has format ${version}, which needs a newer Planroom`)
  const end = start.indexOf('\n\n')
  if (end === -1) throw new Error('has a header that does not end')
  const lines = start.slice(0, end).split('\n')
  const values = new Map(lines.map((line) => [line.split(': ', 1)[0], line.slice(line.indexOf(': ') + 2)]))
  if (values.size < lines.length) throw new Error('has a field twice')
  const parsed = v.safeParse(fields, Object.fromEntries(values), { abortEarly: true })
  if (!parsed.success) throw new Error(`has no valid \`${v.getDotPath(parsed.issues[0])}\``)
  return parsed.output
}

export function formatHeader(header: Header): string {
  const names = Object.keys(fields.entries) as (keyof Header)[]
  const lines = names.flatMap((name) => (header[name] ? `${name}: ${header[name]}\n` : []))
  return `planroom-review: ${formatVersion}\n${lines.join('')}\n`
}
