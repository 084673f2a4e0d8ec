import type { Block } from './markdown-blocks'
import type { Lead } from './step-lead'

const englishWords = /(?<![\p{L}'’-])(?:the|and|with|that|this|from|when|should|are|add)(?![\p{L}'’-])/giu
/** Russian, Japanese, Chinese and Korean, whose words for sections and instructions are known too. */
const knownScripts = /[а-я\u3040-\u9FFF\uAC00-\uD7AF]/gi

/** Whether the plan's prose is in a language whose headings and verbs say nothing to the step finder. */
export function isInOtherLanguage(blocks: readonly Block[]): boolean {
  const prose = blocks
    .slice(0, 200)
    .map(({ head }) => head.slice(0, 300).replace(/`[^`]*`/g, ''))
    .join(' ')
  const words = prose.match(/\p{L}+/gu)?.length ?? 0
  const english = prose.match(englishWords)?.length ?? 0
  // A few words of plain ASCII may be English with no article in them.
  const enoughToTell = words >= 15 || /(?![a-z])\p{L}/iu.test(prose)
  return enoughToTell && english * 50 < words && (prose.match(knownScripts)?.length ?? 0) * 3 < prose.length
}

const wordAndNumber = /^(\p{L}[\p{L}\p{M} ]{0,24} )(\p{Nd}{1,3})(?:[:：.)]| [—–-]) +(?=\S)/u

/** Reads "Stap 2: …" or "الخطوة 2: …" as "Step 2: …" is read, whatever the word means. */
export function unknownNaming({ head }: Block, lead: Lead): Lead | undefined {
  const [naming, word, label] = (lead.form === 'plain' && wordAndNumber.exec(head)) || []
  if (!naming || !word || !label) return undefined
  const title = { from: naming.length, to: Math.max(naming.length, lead.title.to) }
  return { ...lead, word: word.trim(), label, labelFrom: word.length, title }
}
