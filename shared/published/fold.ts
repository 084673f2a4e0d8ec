import { addTo } from '../checks/cache'
import {
  follows,
  type PublishedReply,
  type PublishedState,
  type PublishedThread,
  type Statement,
} from './statement'

/** Something that was said, with the statement that has its latest wording. */
export interface Said<Words> {
  /** `<signer>/<id>`. */
  name: string
  words: Words
  statement: Statement
}

export interface FoldedThread extends Said<PublishedThread> {
  state: PublishedState
  /** The ids of the latest statements that give it a state. */
  settledBy: string[]
}

/** A plan's discussion, as its statements have it. */
export interface Discussion {
  threads: FoldedThread[]
  /** Among them may be replies to a thread whose file is not here. */
  replies: Said<PublishedReply>[]
}

/** Those that no other follows. Several are concurrent, and come in the order of their ids. */
export const latestOf = <Entry extends { statement: Statement }>(entries: Entry[]): Entry[] =>
  entries
    .filter(({ statement }) => !entries.some((other) => follows(other.statement, statement)))
    .sort((a, b) => (a.statement.id < b.statement.id ? -1 : 1))

function latestWordings<Words extends { id: string; date: string }>(
  statements: Statement[],
  wordsIn: (statement: Statement) => Words[] | undefined,
): Said<Words>[] {
  const wordings = new Map<string, Said<Words>[]>()
  for (const statement of statements)
    for (const words of wordsIn(statement) ?? []) {
      const name = `${statement.header.signer}/${words.id}`
      addTo(wordings, name, { name, words, statement })
    }
  return [...wordings.values()]
    .flatMap((each) => latestOf(each).slice(0, 1))
    .sort((a, b) => Date.parse(a.words.date) - Date.parse(b.words.date) || (a.name < b.name ? -1 : 1))
}

/** The same statements give the same discussion, in any order and however often each is there. */
export function fold(statements: Statement[]): Discussion {
  const states = new Map<string, { state: PublishedState; statement: Statement }[]>()
  for (const statement of statements)
    for (const { thread, state } of statement.body.states ?? []) addTo(states, thread, { state, statement })
  const threads = latestWordings(statements, ({ body }) => body.threads).map((said) => {
    const latest = latestOf(states.get(said.name) ?? [])
    // If one person closes a thread while another reopens it, it stays open.
    const { state = 'open' } = latest.find((each) => each.state === 'open') ?? latest[0] ?? {}
    return { ...said, state, settledBy: [...new Set(latest.map(({ statement }) => statement.id))] }
  })
  return { threads, replies: latestWordings(statements, ({ body }) => body.replies) }
}
