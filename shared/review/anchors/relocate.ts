import type { Range } from '../../plan/text'
import { lettered, likeness, sharedWords } from '../text/likeness'
import type { Anchor, Setting } from '../model'
import { copiesOf, fitTo, squash, type Passage } from './quotes'
import { overlap } from '../text/ranges'
import { isNeighbour, leadAt, leadsAround, sectionLedBy } from './sections'

// A rewrite arrives as a diff, which knows no moves and may keep the same words of another passage. So an anchor
// whose surroundings changed has to earn its place, against every copy of its quote.

/** A lead in fit that chance does not give. */
const margin = 0.1

export function settingOf(passage: Passage, anchor: Anchor, range: Range): Setting {
  const lead = leadAt(passage, range.from)
  const fit = fitTo(anchor, passage.text)
  const others = copiesOf(passage, anchor, range.from)
    .filter((copy) => !overlap(copy, range))
    .map((copy) => ({ fit: fit(copy), near: leadAt(passage, copy.from) === lead }))
  const best = (copies: typeof others) => Math.max(-1, ...copies.map((copy) => copy.fit))
  return {
    lead,
    neighbours: leadsAround(passage, range.from),
    rival: best(others),
    nearRival: best(others.filter(({ near }) => near)),
  }
}

interface Candidate {
  range: Range
  fit: number
  /** How far its fit is from the best that another copy had, towards a perfect one. */
  proof: number
  /** How much its section's lead is like the anchor's. */
  kinship: number
  /** It is in what was a neighbouring section. */
  strayed: boolean
}

function assessor(passage: Passage, anchor: Anchor, setting: Setting): (range: Range) => Candidate {
  const fitOf = fitTo(anchor, passage.text)
  return (range) => {
    const lead = leadAt(passage, range.from)
    const home = lead === setting.lead
    const rival = home && setting.rival >= 0 ? Math.max(0, setting.nearRival) : setting.rival
    const fit = fitOf(range)
    // A near twin gains by sliding into the place of a line that went, so it is taken to be better than it was.
    const bar = rival > 0.5 ? (1 + rival) / 2 : rival
    return {
      range,
      fit,
      proof: rival < 0 ? fit : (fit - bar) / Math.max(1 - bar, 0.05),
      kinship: home ? 1 : likeness(lettered(lead), lettered(setting.lead)),
      strayed: isNeighbour(lead, setting.lead, setting.neighbours),
    }
  }
}

/** The share of a quote that is still there. Typing inside a word loses none of it. */
function survival(quote: string, present: string): number {
  let head = 0
  while (head < quote.length && quote[head] === present[head]) head++
  if (present.endsWith(quote.slice(head + 1)) && head > 1) return 1
  const words = lettered(quote)
  return sharedWords(words, lettered(present)) / (words.length || 1)
}

/** The ends of a quote may be kept in two unrelated lines, with everything between them caught. */
const sprawls = (quote: string, present: string) =>
  present.length > 2 * quote.length &&
  present.split('\n').length > quote.split('\n').length &&
  !(present.startsWith(quote.slice(0, 8)) && present.endsWith(quote.slice(-8)))

/** A diff may delete the words at one end of a quote and write them again, as when it re-wraps them. */
function mended(passage: Passage, anchor: Anchor, left: Range): Range {
  if (passage.text.slice(left.from, left.to) === anchor.quote) return left
  return (
    copiesOf(passage, anchor, left.from).find(({ from, to }) => from <= left.from && left.to <= to) ?? left
  )
}

/** `left` is the text that the edits left between the anchor's ends, and `near` is where they left them. */
export function judge(passage: Passage, anchor: Anchor, setting: Setting, left: Range | undefined, near = 0) {
  const held = left && mended(passage, anchor, left)
  const assess = assessor(passage, anchor, setting)
  const present = held ? passage.text.slice(held.from, held.to) : ''
  const intact = squash(present) === squash(anchor.quote)
  const own = held && assess(held)
  if (intact && own?.kinship === 1 && own.proof >= 0.75) return held

  const repeated = setting.rival >= 0
  const copies = copiesOf(
    passage,
    anchor,
    own?.kinship === 1 ? near : (sectionLedBy(passage, setting.lead) ?? near),
  )
    .filter((copy) => !intact || !held || !overlap(copy, held))
    .map(assess)
  // Words that recur belong to their section. Words that do not may be moved anywhere.
  const closest = Math.max(own?.kinship ?? 0, ...copies.map(({ kinship }) => kinship))
  const belongs = ({ strayed, kinship, proof }: Candidate) =>
    !repeated || (!strayed && (closest < 0.5 ? proof >= 0.75 : kinship >= closest - margin))
  const [best, second] = copies.filter(belongs).sort((a, b) => b.fit - a.fit)
  // The section says one copy, and the words around it plainly say another.
  const outsiders = [...copies, ...(intact && own ? [own] : [])].filter((copy) => !belongs(copy))
  const disputed = ({ fit }: Candidate) =>
    outsiders.some((copy) => copy.fit > fit + (copy.strayed ? 2 * margin : 0))

  const stillItself = ({ fit, strayed, range }: Candidate) => {
    const kept = survival(anchor.quote, present)
    const remnant = { quote: present, before: '', after: '' }
    if (strayed || kept < 0.3 || sprawls(anchor.quote, present)) return false
    if (kept < 1 && fit < 0.75 && copiesOf(passage, remnant, range.from).length > 1) return false
    return kept >= 0.8 || fit >= (kept >= 0.5 ? 0.4 : 0.6)
  }
  const holds =
    own &&
    belongs(own) &&
    !disputed(own) &&
    (!repeated || own.proof >= 0.25 || own.fit > 0.9) &&
    (intact || stillItself(own))

  // A few words can turn up anywhere by chance. A sentence that was unique and still is cannot.
  const telling = !repeated && lettered(anchor.quote).length >= 5
  const proven =
    best && !disputed(best) && (telling || best.proof >= 0.35) && best.fit - (second?.fit ?? -1) > margin
  const better =
    !holds ||
    (intact ? best && best.fit > own.fit + margin : telling || (best && best.fit > own.fit - margin))
  return proven && better ? best.range : holds ? held : undefined
}
