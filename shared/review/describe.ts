import type { ThreadDraft } from './model'

/** On one line, and cut at a whole character. */
export function excerpt(text: string, length: number): string {
  const line = text.replace(/\s+/g, ' ').trim()
  return line.length > length ? `${line.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…` : line
}

export const quoted = (text: string) => `“${excerpt(text, 60)}”`

/** A short label for what a thread asks. */
export function describeRequest({ request, target, diagnostic }: ThreadDraft): string {
  switch (request?.kind) {
    case 'delete':
      return target.kind === 'step' ? 'Delete this step' : 'Delete this text'
    case 'edit':
      return `Change to ${quoted(request.text)}`
    case 'replace':
      return `Replace with ${quoted(request.text)}`
    case 'add': {
      const place = target.kind === 'step' ? 'after this step' : request.first ? 'at the start' : 'at the end'
      return `Add ${quoted(request.text)} ${place}`
    }
    case 'move':
      return request.after ? `Move after ${quoted(request.after.title)}` : 'Move to the start'
    case 'keep':
      return 'Keep as it is'
    case 'kill':
      return `Kill condition: ${quoted(request.text)}`
    case undefined:
      return diagnostic ? `Fix ${diagnostic.rule}` : 'Comment'
  }
}
