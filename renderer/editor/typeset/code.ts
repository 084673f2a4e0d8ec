import { yamlLanguage } from '@codemirror/lang-yaml'
import { StateEffect, StateField } from '@codemirror/state'
import type { EditorView } from '@codemirror/view'
import type { Parser } from '@lezer/common'
import { classHighlighter, highlightTree } from '@lezer/highlight'
import { codeParser } from '#shared/blocks/code-parser'
import { type Part, styled } from './parts'
import { remembering } from './remembering'

/** Styles for a piece of code in a language, by offsets into that piece. */
export type Highlight = (language: string, text: string) => Part[]

const highlighter = (parser: Parser) =>
  remembering((text) => {
    const parts: Part[] = []
    highlightTree(parser.parse(text), classHighlighter, (from, to, className) =>
      parts.push(styled({ from, to }, className)),
    )
    return parts
  })

export const yamlParts = highlighter(yamlLanguage.parser)

const arrived = StateEffect.define()

/** Changes whenever a language has been loaded for this editor. */
export const languagesLoaded = StateField.define({
  create: () => 0,
  update: (count, { effects }) => count + effects.filter((effect) => effect.is(arrived)).length,
})

/** By the word after a fence. */
const highlighters = new Map<string, typeof yamlParts>()

async function load(name: string) {
  const parser = await codeParser(name)
  return parser && highlighter(parser)
}

const awaited = new WeakMap<EditorView, Set<string>>()

/** Styles for fenced code. There are none until its language has loaded, and then the view is told. */
export function highlighted(view: EditorView, name: string, text: string): Part[] {
  if (!name || name === 'text' || name === 'mermaid') return []
  const highlight = highlighters.get(name)
  if (highlight) return highlight(text)
  const asked = awaited.get(view) ?? new Set()
  if (!asked.has(name)) {
    awaited.set(view, asked.add(name))
    void load(name).then((loaded) => {
      if (!loaded) return
      highlighters.set(name, loaded)
      view.dispatch({ effects: arrived.of(null) })
    })
  }
  return []
}
