import { endsLine, lineEnd, opensLine, skipSpaces, skipSpacesBack } from '../lines'
import type { Range } from '../text'
import { planTags } from './vocabulary'

/** Something shaped like an opening or a closing tag, outside code and comments. */
export interface TagToken extends Range {
  name: string
  closing: boolean
  /** `<name/>` */
  empty: boolean
  /** It opens its line, or directly follows another tag. */
  leading: boolean
  /** Its line ends, or another tag starts, directly after it. */
  trailing: boolean
  /** The index of the token that it pairs with, or -1. */
  partner: number
}

export interface Fence extends Range {
  closed: boolean
}

const tagShape =
  /<(\/?)(\p{L}[\p{L}\p{N}_-]{0,60})((?:\s{1,80}[\w:-]{1,60}\s{0,4}=\s{0,4}(?:"[^"\n]{0,1000}"|'[^'\n]{0,1000}'|[^\s"'<>]{1,200})){0,20})\s{0,80}(\/?)>/uy
/** A task must not vanish because one of its attributes is misquoted. */
const looseTask = /<()(task)([ \t][^<>\n]{0,1000}?)(\/?)>/y
export const blockNames = new Set(
  planTags.filter(({ parents }) => parents.includes('')).map(({ name }) => name),
)

function tokenAt(text: string, from: number, previous?: TagToken): TagToken | undefined {
  tagShape.lastIndex = looseTask.lastIndex = from
  const match = tagShape.exec(text) ?? looseTask.exec(text)
  if (!match) return undefined
  const to = from + match[0].length
  return {
    from,
    to,
    name: match[2] ?? '',
    closing: match[1] === '/',
    empty: match[4] === '/',
    leading:
      opensLine(text, from) ||
      text.endsWith('-->', skipSpacesBack(text, from)) ||
      previous?.to === skipSpacesBack(text, from),
    trailing: endsLine(text, to) || text[skipSpaces(text, to)] === '<',
    partner: -1,
  }
}

function runEnd(text: string, from: number): number {
  let to = from + 1
  while (text[to] === text[from]) to++
  return to
}

/** Where the code span that opens at `from` ends. A span stays on its line, so a stray backtick hides little. */
function spanEnd(text: string, from: number, opened: number): number {
  if (opened - from > 3) return opened
  for (let at = opened; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code === 10) break
    if (code !== 96) continue
    const end = runEnd(text, at)
    if (end - at === opened - from) return end
    at = end - 1
  }
  return opened
}

/**
 * Follows a fence to its end. It was left open, whatever comes later, when it runs over the end of an element
 * that started before it, or stops in the middle of one that started inside it.
 */
function followFence(text: string, from: number, opened: number, open: ReadonlySet<string>): Fence {
  const quoted = new Set<string>()
  const pattern = /```+|~~~+|<\/?[a-z]/g
  pattern.lastIndex = lineEnd(text, opened)
  let depth = 1
  let taskEnded = false
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const at = match.index
    if (match[0].startsWith('<')) {
      const token = tokenAt(text, at)
      if (!token || !blockNames.has(token.name) || !(token.leading || token.trailing)) continue
      if (taskEnded) return { from, to: at, closed: false }
      if (!token.closing) {
        quoted.add(token.name)
      } else if (!quoted.delete(token.name) && open.has(token.name)) {
        if (token.name !== 'task') return { from, to: at, closed: false }
        taskEnded = true
      }
    } else if (text[at] === text[from] && match[0].length >= opened - from && opensLine(text, at)) {
      const bare = endsLine(text, pattern.lastIndex)
      if (!bare && match[0].length === opened - from) depth++
      if (!bare || --depth > 0) continue
      const cuts =
        !open.has('task') && [...quoted].some((name) => !open.has(name) && nextTagCloses(text, at, name))
      return cuts ? { from, to: at, closed: false } : { from, to: pattern.lastIndex, closed: true }
    }
  }
  return { from, to: text.length, closed: false }
}

function nextTagCloses(text: string, from: number, name: string): boolean {
  const pattern = new RegExp(`<(/?)${name}[\\s>]`, 'g')
  pattern.lastIndex = from
  return pattern.exec(text)?.[1] === '/'
}

/** A comment that starts in mid-line, or inside a task, is more likely text than a wish to hide whole tasks. */
function hides(comment: string, startsLine: boolean, inTask: boolean): boolean {
  if (!startsLine) return !comment.includes('\n')
  return (
    !inTask ||
    !comment.includes('</task>') ||
    /<task[\s>]/.exec(comment.split('</task>', 1)[0] ?? '') !== null
  )
}

/** A fence around all of a plan's tasks is decoration, not a quotation: GSD runs them. */
const holdsTheOnlyTasks = (text: string, { from, to, closed }: Fence) =>
  closed &&
  /^.*\n\s*<tasks>\s*<task[\s>][^]*<\/task>/.test(text.slice(from, to)) &&
  !text.includes('</task>', to)

export function tagTokens(text: string, from: number): { tokens: TagToken[]; fences: Fence[] } {
  const tokens: TagToken[] = []
  const fences: Fence[] = []
  const open = new Set<string>()
  // Text that one failed search has covered is not searched again, which keeps the scan linear.
  let noFenceBefore = 0
  let noCommentBefore = 0
  /** An objective has been seen, and no task yet. */
  let awaitsTasks = false
  let wrapperEnd = -1
  const pattern = /[`<]|~~~/g
  pattern.lastIndex = from
  while (pattern.test(text)) {
    const last = text[pattern.lastIndex - 1]
    const at = pattern.lastIndex - (last === '~' ? 3 : 1)
    if (last !== '<') {
      const opened = runEnd(text, at)
      const spanned = last === '`' ? spanEnd(text, at, opened) : opened
      pattern.lastIndex = spanned
      if (
        opened - at < 3 ||
        spanned > opened ||
        at < noFenceBefore ||
        opened === wrapperEnd ||
        !opensLine(text, at)
      )
        continue
      const fence = followFence(text, at, opened, open)
      if (awaitsTasks && open.size === 0 && holdsTheOnlyTasks(text, fence)) {
        wrapperEnd = fence.to
        continue
      }
      fences.push(fence)
      if (fence.closed) pattern.lastIndex = fence.to
      else noFenceBefore = fence.to
    } else if (text.startsWith('<!--', at)) {
      if (at < noCommentBefore) continue
      const end = text.indexOf('-->', at + 4)
      if (end !== -1 && hides(text.slice(at, end), opensLine(text, at), open.has('task')))
        pattern.lastIndex = end + 3
      else noCommentBefore = end === -1 ? text.length : text.lastIndexOf('<!--', end)
    } else {
      const token = tokenAt(text, at, tokens.at(-1))
      if (!token) continue
      tokens.push(token)
      pattern.lastIndex = token.to
      if (token.name === 'objective' || token.name === 'task') awaitsTasks = token.name === 'objective'
      if (token.closing) open.delete(token.name)
      else if (token.leading && blockNames.has(token.name)) open.add(token.name)
    }
  }
  return { tokens, fences }
}
