import { readBlocks } from '../../plan/markdown/markdown-blocks'
import { cached } from '../cache'
import type { Instructions, Neighbour } from '../facts'
import type { Rejection } from '../gsd/usage'
import { matchesIn, sentencesOf, whole } from '../prose'
import { bannedBy, eachOnce, listedBy } from './rejections'

const duty =
  /\b(?:always|must) run `([^`\n]{2,80})`|^run `([^`\n]{2,80})` (?:before|after) (?:every|each|any|committing)/gi

const opensBans = /^\W*(?:forbidden|banned|prohibited|(?:do not|don['’]t|never) use|запрещено)(?: \w+)?\W*$/i

function rulesIn(file: Neighbour) {
  const banned: Rejection[] = []
  const required: { command: string; sentence: string }[] = []
  let listing: string | undefined
  for (const { kind, head } of readBlocks(file.text)) {
    const text = head.replaceAll('**', '').replace(/\s+/g, ' ')
    if (kind !== 'item') listing = opensBans.test(text.slice(0, 100)) ? text.replace(/:$/, '') : undefined
    else if (listing)
      for (const { name } of listedBy(text)) banned.push({ name, sentence: `${listing}: ${text}` })
    // A word that is banned from commit messages may still be used in the work.
    const aboutWording = /\b(?:changelog|commit (?:message|scope|type)|PR title)/i.test(text)
    for (const { value } of sentencesOf(whole(text))) {
      const sentence = value.trim()
      for (const ban of aboutWording ? [] : bannedBy(sentence)) banned.push(ban)
      for (const { groups } of matchesIn(whole(sentence), duty))
        required.push({ command: groups.find(Boolean) ?? '', sentence })
    }
  }
  return { banned, required }
}

/** What the instructions to agents forbid by name, and the commands that they say must be run. Files often repeat one another. */
export const projectRulesOf = cached(({ files }: Instructions) => {
  const read = files.map((file) => ({ file: file.name, ...rulesIn(file) }))
  const required = read.flatMap(({ file, required: own }) => own.map((each) => ({ ...each, file })))
  return {
    banned: eachOnce(read.flatMap(({ file, banned }) => banned.map((ban) => ({ ...ban, file })))),
    required: [...new Map(required.toReversed().map((each) => [each.command, each])).values()].toReversed(),
  }
})
