import type { Plan } from '../../plan/model'
import type { Located } from '../../plan/text'
import { addTo, cached } from '../cache'
import { baseName } from '../paths'
import { matchesIn } from '../prose'
import type { PathReference } from '../reference'
import { passagesOf } from '../references/passages'
import { referencesOf } from '../references/read'
import { words } from '../references/words'
import { definitionsInCode } from './definitions'
import { sameFile } from './locate'

export const pathsOf = cached((plan: Plan) => referencesOf(plan).filter((each) => each.kind === 'path'))

export const symbolsOf = cached((plan: Plan) => referencesOf(plan).filter((each) => each.kind === 'symbol'))

const pathsByName = cached((plan: Plan) => {
  const index = new Map<string, PathReference[]>()
  for (const path of pathsOf(plan)) addTo(index, baseName(path.value.replace(/\/$/, '')), path)
  return index
})

/** Every place where a plan names a file, in full or shortened. */
export const namingsOf = (plan: Plan, path: string) =>
  pathsByName(plan)
    .get(baseName(path.replace(/\/$/, '')))
    ?.filter(({ value }) => sameFile(value, path)) ?? []

/** The file will be there afterwards, whether or not it is now. */
export const leavesFile = ({ intent, listed }: PathReference) => intent === 'create' || !!listed

const makesFiles =
  /\b(?:cp|mv|touch|tee|rsync|mkdir|clone|init|new|create|gen|generate|scaffold)\b|>(?![&>]| ?\/dev\/null)|\s-o\s/

/** The lines of a plan's commands that may make files. */
export const makingCommands = cached((plan: Plan) =>
  referencesOf(plan).flatMap((command) =>
    command.kind === 'command'
      ? [...matchesIn(command, /.+/g)]
          .filter(({ value }) => makesFiles.test(value))
          .map((line) => ({ ...line, step: command.step }))
      : [],
  ),
)

/** Where a plan first defines each name: by its words, or in its new code. */
export const definedNames = cached((plan: Plan) => {
  const defined = new Map<string, { step?: number; firmly: boolean }[]>()
  for (const reference of referencesOf(plan)) {
    const { step, intent, tentative } = reference
    if (reference.kind === 'symbol' && intent === 'create')
      addTo(defined, reference.name, { step, firmly: !tentative })
    if (reference.kind === 'quote' && intent === 'create')
      for (const name of definitionsInCode(reference.value)) addTo(defined, name, { step, firmly: false })
  }
  return defined
})

const afterAdding = new RegExp(`(?<![a-z])(?:${words.create}|${words.write}|new|rename|returns?)[^]*`, 'gi')
const identifier = /[A-Za-z_$][\w$]{2,}/g

/** The names that a plan may be bringing in: those in its new code, and those after a word such as "add". */
export const possiblyAdded = cached((plan: Plan) => {
  const references = referencesOf(plan)
  const claimed = new Set(
    symbolsOf(plan)
      .filter(({ intent }) => intent !== 'create' && intent !== 'mention')
      .map(({ range, name }) => range.to - name.length),
  )
  const parts: Located[] = [
    ...references.filter(({ kind, intent }) => kind === 'quote' && intent === 'create'),
    ...passagesOf(plan).flatMap((passage): Located | Located[] => {
      if (passage.kind === 'fence') return []
      const underAdding =
        passage.kind === 'item' &&
        passage.label?.kind !== 'heading' &&
        passage.label?.value.slice(0, 300).search(afterAdding) === 0
      return underAdding ? passage : [...matchesIn(passage, afterAdding)]
    }),
  ]
  const names = new Set<string>()
  for (const part of parts)
    for (const { value, range } of matchesIn(part, identifier)) if (!claimed.has(range.from)) names.add(value)
  return names
})
