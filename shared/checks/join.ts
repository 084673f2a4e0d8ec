import { inDimensionOrder, type Report } from './model'

/** Makes one report of the parts `text` and `code`. */
export const joinReports = <Part extends Report>(text: Part, code: Part): Part => ({
  ...code,
  diagnostics: [...text.diagnostics, ...code.diagnostics].sort((a, b) => a.range.from - b.range.from),
  dimensions: inDimensionOrder([...text.dimensions, ...code.dimensions]),
})
