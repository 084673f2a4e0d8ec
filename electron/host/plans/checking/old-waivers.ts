import type { KeyedDiagnostic } from '#shared/checks/keys'
import { positionsIn } from '#shared/plan/text'
import { excerpt } from '#shared/checks/wording'
import type { Waiver } from '#shared/review/model'
import { sha256 } from '../../../system/sha256'

/** Up to 0.2.0, a key was a hash of the message and ended in `:1`. Today's end in `:1/1`. */
export const isOldKey = (key: string) => /:\d+$/.test(key)

/** The key that 0.2.0 gave each diagnostic, provided that its message is still worded as it was then. */
export function oldKeysOf(text: string, diagnostics: KeyedDiagnostic[]): string[] {
  const seen = new Map<string, number>()
  return diagnostics.map(({ rule, message, range }) => {
    const name = `${rule}:${sha256(`${message}\n${text.slice(range.from, range.to)}`).slice(0, 16)}`
    const occurrence = (seen.get(name) ?? 0) + 1
    seen.set(name, occurrence)
    return `${name}:${occurrence}`
  })
}

/**
 * Today's keys for the waivers that 0.2.0 stored, by their old keys. Once they are stored, no wording matters.
 *
 * A waiver's old key proves which finding it was for. If the rule was reworded before the plan was next checked, the
 * waiver has only its rule, line and quote to go by, and those settle it only for a finding with no subject. Two
 * uncovered requirements share all three, and even if just one is left, it may not be the one that was waived.
 * A waiver that cannot be placed is left out: it stays on record, and covers nothing.
 */
export function renewedKeys(
  text: string,
  diagnostics: KeyedDiagnostic[],
  waivers: Waiver[],
): Map<string, string> {
  const old = waivers.filter(({ key }) => isOldKey(key))
  const renewed = new Map<string, string>()
  if (old.length === 0) return renewed
  const byOldKey = new Map(oldKeysOf(text, diagnostics).map((key, index) => [key, diagnostics[index]]))
  const positionOf = positionsIn(text)

  function byPlace({ rule, line, quote }: Waiver) {
    const here = diagnostics.filter((each) => each.rule === rule && positionOf(each.range.from).line === line)
    const [only, another] = here.filter(
      ({ range }) => excerpt(text.slice(range.from, range.to), Infinity) === quote,
    )
    return only?.subject === undefined && !another ? only : undefined
  }

  const taken = new Set(waivers.map(({ key }) => key))
  for (const find of [({ key }: Waiver) => byOldKey.get(key), byPlace])
    for (const waiver of old) {
      const found = renewed.has(waiver.key) ? undefined : find(waiver)
      if (!found || taken.has(found.key)) continue
      taken.add(found.key)
      renewed.set(waiver.key, found.key)
    }
  return renewed
}
