import { idKey } from './ids'

const longestRange = 200

/**
 * The ids that a piece of text names, given the pattern of one id: ranges (`A-01..A-04`, `A-01–04`, `A-01 through A-04`)
 * and shorthand (`A-01/02`) are written out.
 */
function idReader(id: string): (text: string) => { id: string; at: number }[] {
  const link = String.raw`(?:\*\*|\x60)?( ?(?:\.{2,3}|…|–|~|/) ?| through | thru | to )(?:\*\*|\x60)?`
  const pattern = new RegExp(`(?<![\\w-])${id}(?!\\w)`, 'g')
  const next = new RegExp(`${link}(${id}|\\d{1,4})(?!\\w)`, 'y')
  const numbered = (written: string) => /^(.*\D|)(\d+)$/.exec(written)?.slice(1) ?? []
  return (text) => {
    const found: { id: string; at: number }[] = []
    pattern.lastIndex = 0
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const at = match.index
      found.push({ id: match[0], at })
      let [prefix, digits = ''] = numbered(match[0])
      next.lastIndex = pattern.lastIndex
      for (let more = next.exec(text); more && prefix; more = next.exec(text)) {
        const [otherPrefix, last = ''] = numbered(more[2] ?? '')
        if ((otherPrefix !== prefix && (otherPrefix !== '' || last.length !== digits.length)) || !last) break
        const first = more[1]?.includes('/') ? Number(last) : Number(digits) + 1
        if (Number(last) - first > longestRange) break
        for (let number = first; number <= Number(last); number++)
          found.push({ id: prefix + String(number).padStart(digits.length, '0'), at })
        digits = last
        pattern.lastIndex = next.lastIndex
      }
    }
    return found
  }
}

export const requirementId = String.raw`[A-Z][A-Z\d]{0,30}(?:[-_][A-Z\d]{1,30}){0,5}(?<=\d)(?:\.\d{1,3}|[a-z])?`
export const requirementsIn = idReader(requirementId)

export const decisionId = String.raw`D\d{0,3}(?:-[A-Z\d]{1,12}(?:\.\d{1,3})?){0,2}-\d{1,4}[a-z]?`
/** Projects also write `DEC-01` or `ADR-7`. Only CONTEXT.md can tell which of these are decisions. */
export const anyDecisionId = String.raw`[A-Z][A-Z\d]{0,11}(?:-[A-Z\d]{1,12}(?:\.\d{1,3})?){0,2}-\d{1,4}[a-z]?`
export const decisionsIn = idReader(anyDecisionId)

/** Requirement and decision ids compare without case or zero padding. */
export const citationKey = (id: string) => idKey(id.toLowerCase())
