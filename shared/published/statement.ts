import * as v from 'valibot'
import { Document, parse, visit } from 'yaml'
import { cached } from '../checks/cache'
import { unticked } from '../plan/unticked'
import { formatHeader, parseHeader, signerName, timestamp, type Header } from './header'

const words = v.pipe(v.string(), v.maxLength(200_000))
const count = v.pipe(v.number(), v.integer(), v.minValue(1))
const id = v.pipe(v.string(), v.regex(/^[\da-f]{12}$/))
const listOf = <Item extends v.GenericSchema>(item: Item) =>
  v.optional(v.pipe(v.array(item), v.maxLength(5000)))

/** `<signer>/<id>`. A signer can thus answer any thread, but rewrite only their own. */
const threadName = v.pipe(
  v.string(),
  v.check((name) => v.is(v.strictTuple([signerName, id]), name.split('/'))),
)

/** A place in the statement's text. With no `line`, its words were no longer there. */
const place = v.object({
  kind: v.picklist(['text', 'step']),
  quote: v.optional(v.string()),
  line: v.optional(count),
  column: v.optional(count),
})

const said = {
  id,
  /** The guest or agent whose words the signer reports. */
  by: v.optional(v.pipe(v.string(), v.maxLength(200))),
  date: timestamp,
}

const thread = v.object({
  ...said,
  /** With none, it is about the whole plan. */
  on: v.optional(place),
  request: v.optional(
    v.variant('kind', [
      v.object({ kind: v.picklist(['delete', 'keep']) }),
      v.object({ kind: v.picklist(['edit', 'replace', 'kill']), text: words }),
      v.object({ kind: v.literal('add'), text: words, first: v.optional(v.boolean()) }),
      v.object({ kind: v.literal('move'), after: v.optional(place) }),
    ]),
  ),
  body: words,
})

const reply = v.object({ ...said, thread: threadName, body: words })

const body = v.object({
  note: v.optional(words),
  /** Live guests' stances, as the signer reports them. */
  guests: listOf(
    v.object({
      name: v.pipe(v.string(), v.maxLength(200)),
      stance: v.picklist(['approve', 'object']),
      note: v.optional(words),
    }),
  ),
  /** These three hold only what is new or changed since the statements that it follows. */
  threads: listOf(thread),
  replies: listOf(reply),
  states: listOf(
    v.object({
      thread: threadName,
      state: v.picklist(['open', 'resolved', 'applied', 'dismissed', 'rejected']),
    }),
  ),
  /** The step level that the threads count by. */
  level: v.optional(v.pipe(v.string(), v.maxLength(200))),
  text: v.string(),
})

export type Body = v.InferOutput<typeof body>
export type PublishedPlace = v.InferOutput<typeof place>
export type PublishedThread = v.InferOutput<typeof thread>
export type PublishedReply = v.InferOutput<typeof reply>
export type PublishedState = NonNullable<Body['states']>[number]['state']

/** What one reviewer says of one text. */
export interface Statement {
  /** The start of the hash of all that is signed. */
  id: string
  header: Header
  body: Body
}

type Hash = (text: string) => string

export const statementId = (signed: string, hash: Hash) => hash(signed).slice(0, 20)

const followedBy = cached(({ follows: ids }: Header) => new Set(ids?.split(' ')))

/** Whether the signer of `later` had `earlier` before them. */
export const follows = (later: Pick<Statement, 'header'>, earlier: Pick<Statement, 'id'>) =>
  followedBy(later.header).has(earlier.id)

/** All of a file but its signature. A carriage return is escaped, so converting line ends loses nothing. */
export function formatStatement(header: Header, content: Body): string {
  const document = new Document(content, { aliasDuplicateObjects: false })
  visit(document, {
    Scalar(_key, node) {
      // As a block, a string of nothing but white space would lose its spaces.
      if (typeof node.value === 'string' && !node.value.trim()) node.type = 'QUOTE_DOUBLE'
    },
  })
  return (
    formatHeader(header) +
    document.toString({ lineWidth: 0, blockQuote: 'literal', doubleQuotedMinMultiLineLength: Infinity })
  )
}

/** Parts a file with LF line ends into what is signed and its signature. What it throws completes "The file …". */
export function splitSignature(file: string): { signed: string; signature: string } {
  const at = file.lastIndexOf('\n-----BEGIN SSH SIGNATURE-----\n') + 1
  const signature = `${file.slice(at).trimEnd()}\n`
  if (at === 0) throw new Error('has no signature')
  if (!/^-{5}BEGIN SSH SIGNATURE-{5}\n[\w+/=\n]{1,20000}-{5}END SSH SIGNATURE-{5}\n$/.test(signature))
    throw new Error('has words in or after its signature')
  return { signed: file.slice(0, at), signature }
}

/** Parsing YAML is slow, so call this only once the signature is verified. What it throws completes "The file …". */
export function parseStatement(signed: string, hash: Hash): Statement {
  const header = parseHeader(signed)
  let content: unknown
  try {
    content = parse(signed.slice(signed.indexOf('\n\n') + 2), { maxAliasCount: 0, logLevel: 'error' })
  } catch {
    throw new Error('is not valid YAML')
  }
  const parsed = v.safeParse(body, content, { abortEarly: true })
  if (!parsed.success) throw new Error(`has no valid \`${v.getDotPath(parsed.issues[0]) ?? 'text'}\``)
  const { text } = parsed.output
  if (hash(text) !== header.text || hash(unticked(text)) !== header.unticked)
    throw new Error('holds another text than its header names')
  return { id: statementId(signed, hash), header, body: parsed.output }
}
