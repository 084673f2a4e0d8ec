const property = String.raw`(?:fill|stroke|color): ?#?\w{1,20}|stroke-width: ?\d(?:\.\d)?(?:px)?|stroke-dasharray: ?\d+(?: \d+)*`
const paint = new RegExp(
  String.raw`^\s*(?:style|classDef|linkStyle) [\w,-]+ (?:${property})(?:, ?(?:${property}))*;?\s*$`,
)

/** Whether a line of a diagram only colours boxes, lines or labels. A thick line or any other style could cover a label. */
export const isPaint = (line: string) => paint.test(line)

/** From 0 to 255, for the last `#rgb` or `#rrggbb` that a line gives to a property. Otherwise `NaN`. */
function brightnessOf(line: string, name: 'fill' | 'color') {
  const written = Array.from(line.matchAll(new RegExp(`${name}: ?(#?\\w+)`, 'g'))).at(-1)?.[1] ?? ''
  const hex = written.length === 4 ? written.replace(/\w/g, '$&$&') : written
  const [red = NaN, green = NaN, blue = NaN] =
    /^#(\w\w)(\w\w)(\w\w)$/
      .exec(hex)
      ?.slice(1)
      .map((part) => Number(`0x${part}`)) ?? []
  return 0.299 * red + 0.587 * green + 0.114 * blue
}

/** White on orange, the weakest pair that is in common use, differs by about 85. */
const leastContrast = 70

/**
 * Whether some lines of paint leave each label readable. Mermaid picks a colour that suits the fill, unless one is given.
 * Styles can be laid over one another, so once a colour is given, each fill needs its own that stands out from it.
 */
export function hidesNoLabel(lines: string[]): boolean {
  if (!lines.some((line) => line.includes('color:'))) return true
  return lines
    .filter((line) => /fill:|color:/.test(line))
    .every(
      (line) =>
        !/^\s*linkStyle/.test(line) &&
        Math.abs(brightnessOf(line, 'fill') - brightnessOf(line, 'color')) >= leastContrast,
    )
}
