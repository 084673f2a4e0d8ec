import { showsAllOf } from './drawn-oracle'

/** Runs in the page. It has the editor lay out its whole text, and reports what takes up room there. */
const look = `(async () => {
  const { view } = document.querySelector('.plan-editor .cm-content').cmTile.root
  view.viewState.printing = true
  view.measure()
  await document.fonts.ready
  const clips = new Map()
  function clipOf(element) {
    if (element === view.contentDOM) {
      const { left, right } = view.scrollDOM.getBoundingClientRect()
      return { left, right, top: -Infinity, bottom: Infinity }
    }
    if (!clips.has(element)) {
      const clip = { ...clipOf(element.parentElement) }
      const { overflowX, overflowY } = getComputedStyle(element)
      const box = element.getBoundingClientRect()
      if (overflowX === 'auto') Object.assign(clip, { left: -Infinity, right: Infinity })
      else if (overflowX !== 'visible') Object.assign(clip, { left: Math.max(clip.left, box.left), right: Math.min(clip.right, box.right) })
      if (overflowY !== 'visible') Object.assign(clip, { top: Math.max(clip.top, box.top), bottom: Math.min(clip.bottom, box.bottom) })
      clips.set(element, clip)
    }
    return clips.get(element)
  }
  const range = document.createRange()
  const taken = new Map()
  /** Text that is printed over other text cannot be read. */
  function overprints(rect, node) {
    const middle = (rect.top + rect.bottom) / 2
    const band = Math.round(middle / 8)
    const near = [band - 1, band, band + 1].flatMap((key) => taken.get(key) ?? [])
    taken.set(band, [...(taken.get(band) ?? []), { rect, middle, node }])
    return near.some((other) => other.node !== node && Math.abs(other.middle - middle) < 7 &&
      Math.min(rect.right, other.rect.right) - Math.max(rect.left, other.rect.left) > 5)
  }
  function canBeRead(node, from, to) {
    const element = node.parentElement
    const { fontSize, color } = getComputedStyle(element)
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false
    if (parseFloat(fontSize) < 8 || /^rgba.*, 0\\)$/.test(color)) return false
    range.setStart(node, from)
    range.setEnd(node, to)
    const clip = clipOf(element)
    const rects = [...range.getClientRects()].filter(({ width }) => width > 0)
    return rects.length > 0 && rects.every((rect) => !overprints(rect, node) && rect.left >= clip.left - 2 &&
      rect.right <= clip.right + 8 && rect.top >= clip.top - 3 && rect.bottom <= clip.bottom + 3)
  }
  const shown = []
  const walker = document.createTreeWalker(view.contentDOM, NodeFilter.SHOW_TEXT)
  for (let node; (node = walker.nextNode()); ) {
    const words = node.data.trim()
    const from = node.data.indexOf(words)
    if (words && !node.parentElement.closest('[contenteditable=false]') && canBeRead(node, from, from + words.length))
      shown.push({ at: view.posAtDOM(node, from), words })
  }
  const widgets = [...view.contentDOM.querySelectorAll('[contenteditable=false]')]
    .filter((dom) => dom.cmTile?.length > 0 && (dom.textContent || dom.nodeName === 'DIV'))
    .map((dom) => {
      // A fold is one or more empty blocks under its summary. Lines with findings may show between them.
      let face = dom.querySelector('.katex-html') ?? dom
      while (face && (!face.textContent || face.contentEditable === 'inherit' && face.nodeName === 'DIV'))
        face = face.previousElementSibling
      const says = face?.getBoundingClientRect().height > 6 ? face.innerText : ''
      return { from: dom.cmTile.posAtStart, to: dom.cmTile.posAtEnd, says, under: face !== dom && face?.cmTile?.posAtStart }
    })
  return { text: view.state.doc.toString(), shown, widgets }
})()`

/**
 * Which characters of the open plan can be read in the real page, or lie behind a fold that gives their number of
 * lines. It goes by boxes and text nodes, and by none of the editor's own classes.
 */
export async function drawnIn(page) {
  const { text, shown, widgets } = await page.evaluate(look)
  const drawn = new Uint8Array(text.length)
  let folded = 0
  for (const { at, words } of shown) if (text.startsWith(words, at)) drawn.fill(1, at, at + words.length)
  for (const { from, to, says, under } of widgets) {
    const source = text.slice(from, to)
    const size = Math.max(0, ...(says.match(/\d+(?= lines)/g) ?? []).map(Number))
    if (typeof under === 'number' && text.slice(under, to).split('\n').length <= size) {
      drawn.fill(1, from, to)
      folded += to - from
    } else if (source.startsWith('$')) {
      const end = source.length > 3 && source.trimEnd().endsWith('$') ? to : text.indexOf('$$', from + 2) + 2
      if (showsAllOf(text.slice(from, end), says)) drawn.fill(1, from, end)
    } else if (says.includes(`U+${source.codePointAt(0).toString(16).toUpperCase().padStart(4, '0')}`))
      drawn.fill(1, from, to)
  }
  // Spaces of any width say nothing.
  for (const { 0: space, index } of text.matchAll(/[\p{Zs}]+/gu)) drawn.fill(1, index, index + space.length)
  return { text, drawn, folded }
}
