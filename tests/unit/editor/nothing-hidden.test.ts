import { renderToString } from 'katex'
import { expect, test } from 'vitest'
import { showsAllOf, wordsLost } from '../../audit/drawn-oracle'
import { hostileMarkdown } from '../../audit/hostile-markdown'
import { seeded } from '../../support/seeded'
import { partsOf, stateOf } from './state'

/** The text of a formula's picture. One that KaTeX refuses is shown as its source. */
const pictureOf = (tex) =>
  renderToString(tex, { output: 'html', throwOnError: false, strict: 'ignore' }).replace(/<[^>]*>/g, '')

test.each(['review', 'edit'])(
  'in %s mode, hostile Markdown loses nothing but markup, wherever the screen starts',
  (mode) => {
    for (let seed = 0; seed < 100; seed++) {
      const text = hostileMarkdown(seed + (mode === 'edit' ? 1000 : 0))
      const state = stateOf(text, { mode })
      const top = state.doc.line(1 + seeded(seed).below(state.doc.lines)).from
      for (const from of [0, top]) {
        const parts = partsOf(state, { from, to: text.length })
        const drawn = new Uint8Array(text.length).fill(1)
        const hidden = parts.filter((part) => /markup|stand-in/.test(part.kind) && part.from < part.to)
        for (const part of hidden) drawn.fill(0, part.from, part.to)
        for (const { owner, widget } of hidden)
          if (widget?.tex && showsAllOf(text.slice(owner.from, owner.to), pictureOf(widget.tex)))
            drawn.fill(1, owner.from, owner.to)
        // The picture of a formula that starts above the screen is not among these parts.
        for (const { owner, folded } of hidden)
          if (folded && owner.from < from) drawn.fill(1, owner.from, owner.to)
        const lost = wordsLost(text, drawn).map((line) => state.doc.line(line).text)
        // CodeMirror throws when a view plugin replaces a line break.
        const breaks = hidden.filter((part) => text.slice(part.from, part.to).includes('\n'))
        expect([...lost, ...breaks], `seed ${seed}`).toEqual([])
      }
    }
  },
)
