import { nanoid } from 'nanoid'
import type * as Y from 'yjs'
import type { Plan } from '../../plan/model'
import { quoted } from '../describe'
import type { ThreadDraft } from '../model'
import { anchorStep } from '../anchors/targets'

/** Numbers mean the steps as they were shown. `after: 0` is the start, and no `after` is the end. */
export type ReviewCommand =
  | { kind: 'delete'; step: number; reason: string }
  | { kind: 'keep'; step: number; reason: string }
  | { kind: 'edit'; step: number; text: string }
  | { kind: 'add'; after?: number; text: string }
  | { kind: 'move'; step: number; after: number }
  | { kind: 'comment'; text: string }
  | { kind: 'kill'; text: string }

interface Batch {
  commands: ReviewCommand[]
  /** Accepts what the agent did about each request that is for the reviewer to judge. */
  accept?: boolean
  verdict?: 'approve' | 'deny'
  /** The reason for a rejection. It is about this plan alone, so it is no thread. */
  note?: string
}

export const commandHelp = [
  { word: 'del', usage: 'del N [reason]', help: 'Delete a step' },
  { word: 'edit', usage: 'edit N text', help: 'Give a step another title' },
  { word: 'add', usage: 'add [after N] text', help: 'Add a step, at the end unless you say where' },
  { word: 'move', usage: 'move N after M', help: 'Move a step; after 0 is the start' },
  { word: 'keep', usage: 'keep N', help: 'Tell the agent to leave a step as it is' },
  { word: 'comment', usage: 'comment text', help: 'Comment on the whole plan' },
  { word: 'kill', usage: 'kill condition', help: 'Set the condition under which the plan has failed' },
  { word: 'accept', usage: 'accept', help: 'Accept all that round two left for you to judge' },
  { word: 'ok', usage: 'ok', help: 'Approve the plan, with your requests applied' },
  { word: 'stop', usage: 'stop [reason]', help: 'Reject the plan' },
]

const maxLines = 5000

class Mistake extends Error {}

const afterWord = /^\[?(?:after|после)(?=[\s[［\d０-９]|$)\s*/i
/** Words that lead on to another step's number, as in "and 4" or ", step 4". */
const joining = String.raw`(?:[\s,&+/–-]|(?:and|also|or|to|through|thru|plus|then|steps?|и|или|по|шаг\p{L}?)(?!\p{L}))`
const anotherStep = new RegExp(String.raw`^${joining}*[[［#]?\p{N}`, 'iu')
const joinedStep = new RegExp(String.raw`^${joining}+[[［#]?\p{N}`, 'iu')
/** Ways to say where a step goes that `add` does not have. */
const otherPlace =
  /^\[?(?:(?:before|перед)(?=\s)|(?:first|last):|(?:at|to) (?:the )?(?:start|beginning|top|end)\b|(?:(?:at|to|as|under|below|above|between|behind|following|after|before|step|до|между|шаг)\s+)+[[［#]?\p{N})/iu
const placeAtEnd =
  /\s(?:after|before|после|перед)\s+(?:(?:step|шаг\p{L}*)\s+)?[[［#]?([\d０-９]+)[\]］]?\.?$/iu
const stepNumber = /^(?:(?:step|шага?)\s+)?[[［]?([\d０-９]+)[\]］]{0,2}[:：.)]?(?:\s+|$|(?<=[\]］:：]))/i

/** Reads one line's arguments from left to right. */
function argumentsOf(line: string, usage: string, { steps }: Plan) {
  let rest = line
  /** A colon after the step's number says that the rest is text, whatever it starts with. */
  let textFollows = false
  const take = (pattern: RegExp) => {
    const match = pattern.exec(rest)
    if (match) rest = rest.slice(match[0].length)
    return match
  }
  const expect = (what: string) => new Mistake(`Expected ${what}. Write: ${usage}`)
  const oneStep = () =>
    new Mistake('Expected one step a line. If the rest is text, put a colon after the step’s number.')
  return {
    expect,
    saysAfter: () => take(afterWord) !== null,
    step(least = 1) {
      const match = take(stepNumber)
      const digits = match?.[1]?.normalize('NFKC')
      textFollows = /[:：]/.test(match?.[0] ?? '')
      if (!digits) throw expect('a step number')
      if (Number(digits) >= least && Number(digits) <= steps.length) return Number(digits)
      const known = steps.length > 1 ? `steps 1 to ${steps.length}` : steps.length ? 'one step' : 'no steps'
      throw new Mistake(`There is no step ${digits.slice(0, 20)}. The plan has ${known}.`)
    },
    reason() {
      // Taking the 4 of `del 3 4` for a reason would leave a step that was meant to go.
      if (!textFollows && anotherStep.test(rest)) throw oneStep()
      return rest
    },
    text() {
      if (!rest) throw expect('some text')
      return rest
    },
    title() {
      if (!textFollows && joinedStep.test(rest)) throw oneStep()
      return this.text()
    },
    /** The text of a step that names no place, and so goes at the end. */
    lastStep() {
      const number = Number(stepNumber.exec(rest)?.[1]?.normalize('NFKC'))
      const closing = Number(placeAtEnd.exec(rest)?.[1]?.normalize('NFKC'))
      if (number <= steps.length + 1 || closing <= steps.length || otherPlace.test(rest))
        throw new Mistake(
          `It is not clear where that step goes. Write: add after N text, where 0 is the start and ${steps.length} the end.`,
        )
      return this.text()
    },
    end() {
      if (rest) throw expect(`nothing more, but found ${quoted(rest)}`)
    },
  }
}

function readLine(line: string, plan: Plan, earlier: ReviewCommand[]): Batch {
  const [typed = ''] = line.split(/\s/, 1)
  const word = typed.normalize('NFKC').toLowerCase()
  const rest = line.slice(typed.length).trim()
  const read = argumentsOf(rest, commandHelp.find((help) => help.word === word)?.usage ?? '', plan)
  const one = (command: ReviewCommand) => ({ commands: [command] })
  switch (word) {
    case 'del':
    case 'keep':
      return one({ kind: word === 'del' ? 'delete' : word, step: read.step(), reason: read.reason() })
    case 'edit':
      return one({ kind: word, step: read.step(), text: read.title() })
    case 'add':
      return one(
        read.saysAfter()
          ? { kind: word, after: read.step(0), text: read.text() }
          : { kind: word, text: read.lastStep() },
      )
    case 'move': {
      const step = read.step()
      if (!read.saysAfter()) throw read.expect('“after”')
      const after = read.step(0)
      read.end()
      if (after === step) throw new Mistake(`Step ${step} cannot follow itself.`)
      if (after === step - 1 && !earlier.some(({ kind }) => kind === 'move'))
        throw new Mistake(`Step ${step} is already ${after ? `after step ${after}` : 'at the start'}.`)
      return one({ kind: word, step, after })
    }
    case 'comment':
    case 'kill':
      return one({ kind: word, text: read.text() })
    case 'accept':
      read.end()
      return { commands: [], accept: true }
    case 'ok':
      read.end()
      return { commands: [], verdict: 'approve' }
    case 'stop':
      return { commands: [], verdict: 'deny', note: rest || undefined }
    default:
      throw new Mistake(
        `${quoted(typed)} is no command. Use ${commandHelp.map((help) => help.word).join(', ')}.`,
      )
  }
}

/** One command a line. One mistake refuses the whole batch. */
export function parseCommands(
  script: string,
  plan: Plan,
): Batch | { error: { line: number; message: string } } {
  const batch: Batch = { commands: [] }
  const deletedOn = new Map<number, number>()
  for (const [index, line] of script.split(/\r\n?|\n/).entries()) {
    if (!line.trim()) continue
    try {
      if (index >= maxLines) throw new Mistake(`A batch has at most ${maxLines} lines.`)
      if (batch.verdict) throw new Mistake('Nothing may follow the verdict. Put ok or stop last.')
      const { commands, ...decisions } = readLine(line.trim(), plan, batch.commands)
      for (const command of commands) {
        if (command.kind === 'delete') deletedOn.set(command.step, index + 1)
        else if (command.kind === 'keep') deletedOn.delete(command.step)
        else if ('step' in command && deletedOn.has(command.step))
          throw new Mistake(
            `Line ${deletedOn.get(command.step)} deletes step ${command.step}. Drop one of the two.`,
          )
        batch.commands.push(command)
      }
      Object.assign(batch, decisions)
    } catch (error) {
      if (!(error instanceof Mistake)) throw error
      return { error: { line: index + 1, message: error.message } }
    }
  }
  return batch
}

/** What a command would do, shown while it is typed. */
export function describeCommand(command: ReviewCommand, { steps }: Plan): string {
  const name = (number: number) => quoted(steps[number - 1]?.title || `Step ${number}`)
  const place = (after?: number) =>
    after === undefined ? 'at the end' : after === 0 ? 'at the start' : `after ${name(after)}`
  switch (command.kind) {
    case 'delete':
      return `Delete ${name(command.step)}`
    case 'keep':
      return `Keep ${name(command.step)} as it is`
    case 'edit':
      return `Change ${name(command.step)} to ${quoted(command.text)}`
    case 'add':
      return `New step ${place(command.after)}`
    case 'move':
      return `Move ${name(command.step)} ${command.after ? place(command.after) : 'to the start'}`
    case 'comment':
      return 'Comment on the whole plan'
    case 'kill':
      return `Set the kill condition to ${quoted(command.text)}`
  }
}

/** The same threads as the buttons make. `plan` is parsed from the document's present text. */
export function draftsFor(doc: Y.Doc, plan: Plan, commands: readonly ReviewCommand[]): ThreadDraft[] {
  const anchored = (number = 0) => {
    const step = plan.steps[number - 1]
    return step && anchorStep(doc, plan, step)
  }
  const draft = (number: number | undefined, request: ThreadDraft['request'], body = ''): ThreadDraft => {
    const step = anchored(number)
    return { id: nanoid(), target: step ? { kind: 'step', step } : { kind: 'plan' }, body, request }
  }
  return commands.map((command) => {
    switch (command.kind) {
      case 'delete':
      case 'keep':
        return draft(command.step, { kind: command.kind }, command.reason)
      case 'edit':
        return draft(command.step, { kind: 'edit', text: command.text })
      case 'add':
        return draft(command.after, {
          kind: 'add',
          text: command.text,
          first: command.after === 0 || undefined,
        })
      case 'move':
        return draft(command.step, { kind: 'move', after: anchored(command.after) })
      case 'comment':
        return draft(undefined, undefined, command.text)
      case 'kill':
        return draft(undefined, { kind: 'kill', text: command.text })
    }
  })
}
