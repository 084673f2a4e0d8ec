import type { Claim } from '../reference'
import type { Passage } from './passages'
import { words } from './words'

const newCode: Claim = { intent: 'create' }
/** The step depends on these very words. */
const verbatim: Claim = { intent: 'read' }
/** A sketch of the present code, in which members are left out and types spelled out. */
const sketch: Claim = { intent: 'read', tentative: true }

/** The first pattern that matches the shape of the sentence before a code block says what the block holds. */
const readings: [Claim, RegExp][] = [
  [
    newCode,
    /\b(?:output|error|log|example|should|will|would|becomes?|expected|target|proposed|new|e\.g|not|after (?:the )?(?:change|edit))\b|(?:with|to|by)(?: this| the following)?:?$/,
  ],
  [
    verbatim,
    /(?:^|[,:—] ?|\b(?:then|and) )(?:old|before|was|original|from|find|replace|change|remove|delete|locate)(?: (?:this|these|the following|code|lines?|block|text))*(?: ?\([^()]*\))?(?: in §)?:?$/,
  ],
  [
    verbatim,
    /\b(?:change|update|replace)\b.* from:?$|\b(?:before|after) (?:the|this) (?:line|block)(?: ?\([^()]*\))?:$/,
  ],
  [
    newCode,
    new RegExp(
      String.raw`\b(?:${words.create}|${words.write}|${words.modify}|use|keep|wrap|make|then)\b(?! (?:block|line|statement|list)\b)`,
    ),
  ],
  [
    sketch,
    /\b(?:pattern|like|roughly|simplified|shape|structure|signatures?|interfaces?|api)\b(?<=(?:existing|current|^from §).*)/,
  ],
  [verbatim, /\bcurrent(?:ly)?\b|^(?:find|locate)\b|\b(?:reads|today|these lines are):$|^(?:当前|现有|原)/],
  [sketch, /\bexisting\b|^from §|^§.{0,3}¶/],
]

/** What a code block is, by the shape of the words that lead to it and by the passage after it. */
export function claimOfBlock(lead: string, following: Passage | undefined): Claim {
  const words = lead.slice(-200).trim()
  const isReplaced =
    /^\W*(?:(?:and )?(?:replace|change) (?:it |this |that |them )?)?(?:with|to|after|new)(?: this| code)?\W*:\W*$/i.test(
      following?.value.slice(0, 60) ?? '',
    )
  if (isReplaced && /\b(?:replace|change|find|update|locate|before|old|current)/.test(words)) return verbatim
  return readings.find(([, pattern]) => pattern.test(words))?.[0] ?? newCode
}
