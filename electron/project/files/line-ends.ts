import { remembered } from './remembered'

const lineEnd = /\r\n?|\n/g

function placesOf(lines: string[]): Map<string, number[]> {
  const places = new Map<string, number[]>()
  for (const [index, line] of lines.entries()) remembered(places, line, () => []).push(index)
  return places
}

/**
 * For each new line, the old line that it stands for. Heckel's method, which is linear: lines that occur
 * once on each side are paired, and each pair spreads to equal neighbours.
 */
function origins(before: string[], after: string[]): (number | undefined)[] {
  const origin: (number | undefined)[] = after.map(() => undefined)
  const taken = new Uint8Array(before.length)
  const pair = (index: number, old: number | undefined, evenIfEdited = false) => {
    if (old === undefined || origin[index] !== undefined || taken[old] !== 0) return
    if (!evenIfEdited && before[old] !== after[index]) return
    origin[index] = old
    taken[old] = 1
  }
  const below = (index: number) => (index === 0 ? 0 : (origin[index - 1] ?? NaN) + 1)
  const above = (index: number) =>
    index === after.length - 1 ? before.length - 1 : (origin[index + 1] ?? NaN) - 1

  const oldPlaces = placesOf(before)
  for (const [line, [index, again]] of placesOf(after)) {
    const places = oldPlaces.get(line)
    if (index !== undefined && again === undefined && places?.length === 1) pair(index, places[0])
  }
  for (let index = 0; index < after.length; index++) pair(index, below(index))
  for (let index = after.length - 1; index >= 0; index--) pair(index, above(index))

  // A stretch that has as many lines as before was edited in place.
  for (let from = 0, to = 0; from < after.length; from = ++to) {
    while (to < after.length && origin[to] === undefined) to++
    if (to > from && above(to - 1) - below(from) === to - 1 - from)
      for (let index = from; index < to; index++) pair(index, below(index), true)
  }

  // What is left lies between two changes: repeated lines in their order, and the edited lines after them.
  for (const places of oldPlaces.values()) places.reverse()
  let next = 0
  for (const [index, line] of after.entries()) {
    const places = oldPlaces.get(line) ?? []
    if (origin[index] === undefined) {
      while ((places.at(-1) ?? next) < next) places.pop()
      pair(index, places.at(-1))
    }
    next = (origin[index] ?? next - 1) + 1
  }
  for (let index = 0; index < after.length; index++) pair(index, below(index), true)
  return origin
}

/**
 * Gives edited text the form of the file that it came from. The byte order mark stays, an old line keeps
 * its own ending, and a new line takes its neighbour's.
 */
export function restoreForm(previousSource: string, newText: string): string {
  const mark = previousSource.startsWith('\uFEFF') ? '\uFEFF' : ''
  if (!previousSource.includes('\r')) return mark + newText
  const endings = previousSource.match(lineEnd) ?? []
  let ending = endings[0] ?? '\n'
  if (endings.every((other) => other === ending)) return mark + newText.replaceAll('\n', ending)

  const lines = newText.split('\n')
  const origin = origins(previousSource.slice(mark.length).split(lineEnd), lines)
  const restored = lines.map((line, index) => {
    if (index === lines.length - 1) return line
    const own = endings[origin[index] ?? -1] ?? ending
    // A lone CR and the LF of an empty line after it would be read back as one line end.
    if (!(index > 0 && ending === '\r' && line === '' && own === '\n')) ending = own
    return line + ending
  })
  return mark + restored.join('')
}
