import { isAbsolute } from 'node:path'
import { closest } from 'fastest-levenshtein'
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml'
import type { CheckSettings } from '#shared/checks/model'
import { messageOf } from '#shared/protocol/refusal'
import { resolveInside } from '../files/disk'
import type { ProjectSettings } from '../model'
import { readPlanFile } from '../files/text-file'

export const settingsFile = '.planroom.yml'

const maxCharacters = 65_536
const maxApprovals = 20
const severities: CheckSettings['severities'][string][] = ['blocker', 'warning', 'info', 'off']

interface Scope {
  root: string
  /** Without these, any rule's name is accepted. */
  ruleIds?: string[]
}

type Complain = (node: unknown, message: string) => void
type Reader = (node: unknown, into: ProjectSettings, complain: Complain, scope: Scope) => void

/** Aliases are never followed, so they read as nothing and cannot multiply. */
const textOf = (node: unknown) => (isScalar(node) ? String(node.value) : undefined)

const readers: Record<string, Reader> = {
  folders(node, into, complain, { root }) {
    for (const item of isSeq(node) ? node.items : [node]) {
      const name = textOf(item)?.replaceAll('\\', '/')
      const folder = name && !isAbsolute(name) && !name.startsWith('~') && resolveInside(root, name)
      if (!name) complain(item, '`folders` is a list of paths, such as [notes/plans].')
      else if (/[*?]/.test(name)) complain(item, `"${name}" is a pattern. Name the folder itself.`)
      else if (folder) into.folders.push(folder.path)
      else complain(item, `"${name}" is not inside the project. Give a path from the project's folder.`)
    }
  },
  rules(node, into, complain, { ruleIds }) {
    if (!isMap(node)) return complain(node, '`rules` gives each rule a severity, as `rule-name: warning`.')
    for (const { key, value } of node.items) {
      const rule = textOf(key) ?? ''
      const severity = severities.find((known) => known === textOf(value)?.toLowerCase())
      if (ruleIds && !ruleIds.includes(rule))
        complain(key, `There is no rule "${rule}". Did you mean "${closest(rule.slice(0, 100), ruleIds)}"?`)
      else if (severity) into.severities[rule] = severity
      else complain(value ?? key, `The severity of "${rule}" must be blocker, warning, info or off.`)
    }
  },
  approvals(node, into, complain) {
    const count = Number(textOf(node))
    if (Number.isInteger(count) && count >= 1 && count <= maxApprovals) into.approvals = count
    else complain(node, `\`approvals\` must be a whole number from 1 to ${maxApprovals}.`)
  },
  protocolForProse(node, into, complain) {
    const value = textOf(node)?.toLowerCase()
    if (value === 'true' || value === 'false') into.protocolForProse = value === 'true'
    else complain(node, '`protocolForProse` must be true or false.')
  },
}

function readInto(settings: ProjectSettings, text: string, scope: Scope): string[] {
  if (text.length > maxCharacters) return [`${settingsFile} is larger than the limit of 64 KB.`]
  const problems: string[] = []
  const lineCounter = new LineCounter()
  const complainAt = (offset: number, message: string) => {
    const { line, col } = lineCounter.linePos(offset)
    problems.push(`${settingsFile}:${line}:${col}: ${message}`)
  }
  const complain: Complain = (node, message) => complainAt((isNode(node) && node.range?.[0]) || 0, message)
  const { contents, errors } = parseDocument(text, { schema: 'failsafe', lineCounter, prettyErrors: false })
  if (errors[0]) complainAt(errors[0].pos[0], `This is not valid YAML. ${errors[0].message}.`)
  else if (isMap(contents))
    for (const { key, value } of contents.items) {
      const name = textOf(key) ?? ''
      const read = Object.hasOwn(readers, name) ? readers[name] : undefined
      if (!read) complain(key, `"${name}" is not a setting. There are: ${Object.keys(readers).join(', ')}.`)
      else if (textOf(value) !== '') read(value ?? key, settings, complain, scope)
    }
  else if (contents && textOf(contents) !== '') complain(contents, 'Write each setting as `name: value`.')
  return problems
}

const defaults = (): ProjectSettings => ({
  folders: [],
  severities: {},
  approvals: 1,
  protocolForProse: false,
})

/** The settings in a text that is not the project's present file, such as the file at another commit. */
export function parseSettings(text: string, scope: Scope): { settings: ProjectSettings; problems: string[] } {
  const settings = defaults()
  return { settings, problems: readInto(settings, text, scope) }
}

/** The file comes from a repository, so it is untrusted. What is wrong in it is reported and left at its default. */
export function readSettingsFile(scope: Scope): { settings: ProjectSettings; problems: string[] } {
  const settings = defaults()
  const file = resolveInside(scope.root, settingsFile)
  if (!file)
    return { settings, problems: [`${settingsFile} is a link that leads to no file in the project.`] }
  try {
    return { settings, problems: file.exists ? readInto(settings, readPlanFile(file.path).text, scope) : [] }
  } catch (error) {
    return { settings, problems: [messageOf(error)] }
  }
}
