import { countColumn } from '@codemirror/state'
import { lineStyle, viewportDecorations } from '../../editor/viewport-decorations'
import { linesIn } from './marked-lines'

const tabSize = 4
const deepest = 24

/** A line that is too long for the pane goes on below, further in than its own start. */
export const hangingLines = viewportDecorations(
  () => [],
  ({ state }, drawn) =>
    linesIn(state, drawn).map(({ from, text }) => {
      const indent = countColumn(/^\s*/.exec(text)?.[0] ?? '', tabSize)
      return lineStyle(from, '', `--hang: ${Math.min(indent, deepest) + tabSize}ch`)
    }),
)
