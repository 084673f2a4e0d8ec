import { readBlocks } from '../../plan/markdown/markdown-blocks'
import type { Rejection } from '../gsd/usage'
import { matchesIn, sentencesOf, whole } from '../prose'
import { neighbourReader } from './outline'
import { bannedBy, eachOnce, listedBy } from './rejections'

const duty =
  /\b(?:always|must) run `([^`\n]{2,80})`|^run `([^`\n]{2,80})` (?:before|after) (?:every|each|any|committing)/gi

const opensBans = /^\W*(?:forbidden|banned|prohibited|(?:do not|don['’]t|never) use|запрещено)(?: \w+)?\W*$/i

/** What CLAUDE.md forbids by name, and the commands that it says must be run. */
export const projectRulesOf = neighbourReader('claude', (file) => {
  const banned: Rejection[] = []
  const required: { command: string; sentence: string }[] = []
  let listing: string | undefined
  for (const { kind, head } of readBlocks(file.text)) {
    const text = head.replaceAll('**', '').replace(/\s+/g, ' ')
    if (kind !== 'item') listing = opensBans.test(text.slice(0, 100)) ? text.replace(/:$/, '') : undefined
    else if (listing)
      for (const { name } of listedBy(text)) banned.push({ name, sentence: `${listing}: ${text}` })
    for (const { value } of sentencesOf(whole(text))) {
      const sentence = value.trim()
      for (const ban of bannedBy(sentence)) banned.push(ban)
      for (const { groups } of matchesIn(whole(sentence), duty))
        required.push({ command: groups.find(Boolean) ?? '', sentence })
    }
  }
  return { banned: eachOnce(banned), required }
})
