import { excerpt } from '#shared/checks/wording'
import type { Anchor } from '#shared/review/model'

const isOpen = (text: string, mark: string) => text.split(mark).length % 2 === 0

/** A quote may begin or end inside bold or code, whose marks the reader never saw. They are paired here, so that none shows. */
export function drawnQuote({ quote, before, after }: Anchor): string {
  const shown = excerpt(quote.replace(/^\s*#{1,6} +/gm, ''), 400)
  const following = shown.endsWith('…') ? quote.slice(shown.length) : after
  const paired = (text: string, mark: string) => {
    const opened = isOpen(text, mark) && isOpen(before.split('\n').at(-1) ?? '', mark) ? mark + text : text
    const closed = isOpen(opened, mark) && following.includes(mark) ? opened + mark : opened
    return closed === text ? text : closed.replaceAll(mark + mark, '')
  }
  return ['`', '**'].reduce(paired, shown)
}
