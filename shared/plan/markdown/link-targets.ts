import type { Heading } from '../model'

/** What a link or an image names. A `file` with an empty path is the plan itself. */
export type LinkTarget =
  | { kind: 'web'; url: string }
  | { kind: 'file'; path: string; fragment: string; line?: number }
  | { kind: 'other' }

/** A percent sign that starts no escape is part of the name. */
function decoded(text: string) {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}

/** Reads `../design.md#risks`, `src/a.ts#L3`, `src/a.ts:3`, `file:///work/a.ts` or a web address. */
export function readTarget(written: string): LinkTarget {
  if (/^https?:\/\//i.test(written)) return { kind: 'web', url: written }
  const [, address = '', fragment = ''] = /^([^#]*)#?(.*)$/s.exec(written) ?? []
  const [, path = '', colonLine] =
    /^(?:file:\/\/(?=\/)(?:\/(?=[a-z]:))?)?(.*?)(?::(\d+)(?:[:-]\d+)?)?(?:\?.*)?$/is.exec(address) ?? []
  const name = decoded(path)
  // On Windows, even looking at `//host/share` would contact that host.
  if (/^(?:[a-z][\w+.-]+:|[\\/]{2})/i.test(name)) return { kind: 'other' }
  const line = Number(/^L(\d+)/.exec(fragment)?.[1] ?? colonLine) || undefined
  return { kind: 'file', path: name, fragment: decoded(fragment), line }
}

/** Names one text's headings, in their order, as GitHub does in links: the second "Notes" is `notes-1`. */
export function headingSlugs(): (title: string) => string {
  const seen = new Map<string, number>()
  return (title) => {
    const slug = title
      .replace(/\]\([^()]*\)/g, '')
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-')
    const earlier = seen.get(slug) ?? 0
    seen.set(slug, earlier + 1)
    return earlier ? `${slug}-${earlier}` : slug
  }
}

/** The heading that a link's fragment names. */
export function headingNamed(headings: readonly Heading[], fragment: string): Heading | undefined {
  const slugOf = headingSlugs()
  return headings.find(({ title }) => slugOf(title) === fragment.toLowerCase())
}
