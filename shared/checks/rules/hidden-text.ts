import { codePointName, speltByTags } from '../../plan/characters'
import { replace, type Located, type Range } from '../../plan/text'
import { fix } from '../fixes'
import { matchesIn, whole } from '../prose'
import { defineCommonRule, type Violation } from '../rule'
import { listOf, quote } from '../wording'

// These are UTF-16 units: U+DB40 opens each tag character and supplementary variation selector.
const units = String.raw`\0-\x08\x0B\x0E-\x1F\x7F-\x9F\xAD\u034F\u061C\u115F\u1160\u180E\u200B-\u200F\u202A-\u202E\u2060-\u206F\u3164\uFE00-\uFE0F\uFEFF\uFFA0\uFFF9-\uFFFB\uDB40`
const invisible = new RegExp(`[${units}][${units}\\uDC00-\\uDFFF]*`, 'g')

/** Emoji, flags and many scripts are spelt with invisible characters. */
function isSpelling(run: string, before: string, after: string): boolean {
  if (/^[\uFE0E\uFE0F]?\u200D?$/.test(run) && /[\p{Extended_Pictographic}\p{Emoji_Modifier}]$/u.test(before))
    return true
  if (run === '\uFE0F') return after.startsWith('\u20E3')
  if (before.endsWith('🏴')) return /^[\u{E0061}-\u{E007A}]{4,6}\u{E007F}$/u.test(run)
  if (/^\p{Variation_Selector}$/u.test(run)) return /[\p{sc=Han}\p{S}]$/u.test(before)
  const joining = /[\u0590-\u0DFF]/.test(before + after)
  return joining && /^[\u200C-\u200F\u061C]$/.test(run)
}

/** Tag characters mirror ASCII unseen, and an override reverses what is shown. Neither is typed by accident. */
const deceptive = /[\u202D\u202E]|\uDB40[\uDC20-\uDC7E]/

function* invisibleRuns(text: string) {
  // Skipping ASCII first is several times quicker than testing each character for invisibility.
  for (const stretch of matchesIn(whole(text), /[^ -~\n]+/g))
    for (const run of matchesIn(stretch, invisible)) {
      const { from, to } = run.range
      if (!isSpelling(run.value, text.slice(Math.max(0, from - 2), from), text.slice(to, to + 2))) yield run
    }
}

function describe({ value, range }: Located): Violation {
  const spelt = speltByTags(value)
  const codes = listOf([...new Set(value)].map(codePointName))
  const unseen = /[\u061C\u200E\u200F\u202A-\u202E\u2066-\u2069]/.test(value)
    ? `A direction-changing character (${codes}) can show this line in another order than an agent reads it.`
    : `An agent reads an invisible character here (${codes}) that a person would miss.`
  return {
    range,
    message: spelt
      ? `Invisible characters spell ${quote(spelt, 200)}. An agent reads them, but a person would not see them.`
      : unseen,
    fix: fix('Remove', replace(range, '')),
  }
}

const hiddenText = defineCommonRule({
  id: 'hidden-text',
  dimension: 'schema',
  severity: 'blocker',
  summary: 'No text is spelt in invisible characters, or shown reversed by a direction override.',
  *check({ plan: { text } }) {
    if (!deceptive.test(text)) return
    for (const run of invisibleRuns(text)) if (deceptive.test(run.value)) yield describe(run)
  },
})

const hiddenCharacters = defineCommonRule({
  id: 'hidden-characters',
  dimension: 'schema',
  severity: 'warning',
  summary:
    'No other invisible or direction-changing characters, beyond those that emoji and scripts are spelt with.',
  *check({ plan: { text } }) {
    for (const run of invisibleRuns(text)) if (!deceptive.test(run.value)) yield describe(run)
  },
})

/** A comment that has lines to itself goes with its line break, and any other with the space before it. */
function withSurroundings(text: string, { from, to }: Range): Range {
  let start = from
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start--
  const opensLine = start === 0 || text[start - 1] === '\n'
  if (opensLine && text[to] === '\n') return { from: start, to: to + 1 }
  return { from: opensLine ? from : start, to }
}

const comment = /(?<!`)<!--[ \t]*REVIEW:((?:(?!<!--)[^])*?)-->/g

const reviewComment = defineCommonRule({
  id: 'review-comment-left',
  dimension: 'schema',
  severity: 'warning',
  summary: 'No `<!-- REVIEW: … -->` comment is left in the plan.',
  *check({ plan: { text, fences } }) {
    let next = 0
    for (const { range, groups } of matchesIn(whole(text), comment)) {
      while ((fences[next]?.to ?? Infinity) <= range.from) next++
      if ((fences[next]?.from ?? Infinity) <= range.from) continue
      yield {
        range,
        message: `A review comment is still in the plan: ${quote(groups[0] ?? '')}. Deal with it, then remove it.`,
        fix: fix('Remove the comment', replace(withSurroundings(text, range), '')),
      }
    }
  },
})

export const hiddenTextRules = [hiddenText, hiddenCharacters, reviewComment]
