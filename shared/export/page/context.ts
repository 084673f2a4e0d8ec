import { headingSlugs } from '../../plan/markdown/link-targets'

/** What the parts of one plan's page are made with. */
export interface Context {
  /** Starts the ids of its elements, as a page may hold several plans. */
  id: string
  /** A project's image as a `data:` address, if it can be had. */
  image(target: string): string | undefined
  /** The name by which links know the next heading. */
  slugOf(title: string): string
  /** A placeholder for HTML that takes time to make. */
  later(make: () => Promise<string>): string
}

export const headingId = ({ id }: Context, slug: string) => `${id}-at-${slug.toLowerCase()}`

/** Writes HTML, and then fills in its placeholders. They are marked by NUL, which no escaped text holds. */
export async function written(
  given: Pick<Context, 'id' | 'image'>,
  write: (context: Context) => string,
): Promise<string> {
  const waiting: (() => Promise<string>)[] = []
  const parts = write({
    ...given,
    slugOf: headingSlugs(),
    later: (make) => `\0${waiting.push(make) - 1}\0`,
  }).split('\0')
  let html = ''
  for (const [index, part] of parts.entries()) html += index % 2 ? await waiting[Number(part)]?.() : part
  return html
}
