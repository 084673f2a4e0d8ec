import { render } from 'katex'
import 'katex/dist/katex.min.css'

/** Leaves the element as it is, holding the source, when that is not valid TeX. */
export function drawFormula(tex: string, dom: HTMLElement, displayMode: boolean): void {
  const picture = document.createElement('span')
  try {
    render(tex, picture, { displayMode, strict: 'ignore' })
    dom.replaceChildren(picture)
  } catch {
    dom.title = 'This formula cannot be drawn.'
  }
}
