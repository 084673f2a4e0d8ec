import { ChevronRight } from 'lucide-react'
import { useEffect, useMemo, useState, type KeyboardEvent } from 'react'
import { counted } from '#shared/checks/wording'
import type { Plan } from '#shared/plan/model'
import { commandHelp, describeCommand, draftsFor, parseCommands } from '#shared/review/requests/commands'
import { draftsIn, sendDraft, setDraft, useDraft } from '../drafts/drafts'
import { isToJudge } from '../rounds/round-two'
import { selectStep } from '../steps/change-steps'
import { previewState } from '../steps/previews'
import { addThreads, setThreadState } from '../threads/threads'
import { Key } from '../ui/Button'
import { isKey } from '../ui/keys'
import { onDemand } from '../ui/on-demand'
import { TextField } from '../ui/TextField'
import { complain, tell } from '../ui/toasts'
import { finishReview } from '../verdict/finish-review'
import { focusPane } from '../workspace/layout'
import { shown, usePlan } from '../workspace/plan/shown'
import { may } from '../workspace/store'

// Until the completion's code has loaded, a plain field takes the typing. `autoFocus` then carries the focus over.
const CompletingField = onDemand(
  () => import('./CompletingField').then((module) => module.CompletingField),
  ({ offered: _offered, ...field }) => <TextField {...field} />,
)

const field = 'commands'
const verdictWords = { approve: 'Approve, after a last look', deny: 'Reject, after a last look' }

/** Command words, or step numbers, that could finish the last line. */
function completions(script: string, { steps }: Plan) {
  const line = script.slice(script.lastIndexOf('\n') + 1).toLowerCase()
  if (!line.includes(' '))
    return commandHelp
      .filter(({ word }) => word.startsWith(line) && word !== line)
      .map(({ word, usage, help }) => ({ insert: `${word.slice(line.length)} `, label: usage, help }))
  const digits = /^(?:del|edit|keep|move|add after|move \d+ after) (\d*)$/.exec(line)?.[1]
  if (digits === undefined) return []
  return steps
    .filter(({ number }) => String(number).startsWith(digits))
    .slice(0, 9)
    .map(({ number, title }) => ({
      insert: `${String(number).slice(digits.length)} ${line.startsWith('move') && !line.includes('after') ? 'after ' : ''}`,
      label: String(number),
      help: title,
    }))
}

/** Runs the protocol's commands. They only collect requests: `ok` and `stop` open the verdict's dialog. */
export function CommandLine() {
  const [script, setScript] = useDraft(field)
  const [focused, setFocused] = useState(false)

  const [refused, setRefused] = useState(false)
  // After a first command the list of all commands opens only on request, so that it does not cover the text.
  const [ran, setRan] = useState(false)
  const plan = usePlan((state) => (script || focused ? state.plan : undefined))
  const batch = useMemo(
    () => (plan && script.trim() ? parseCommands(script, plan) : undefined),
    [script, plan],
  )
  const offered =
    plan && focused && (script || !ran) && !script.endsWith('\n') ? completions(script, plan) : []
  const valid = batch && 'commands' in batch ? batch : undefined

  useEffect(() => {
    const end = shown().plan.steps.length
    const previews =
      valid?.commands.flatMap((command) =>
        command.kind === 'add' ? { after: command.after ?? end, text: command.text } : [],
      ) ?? []
    if (previews.length + previewState.get().previews.length > 0) previewState.set({ previews })
  }, [valid])

  function type(text: string) {
    setScript(text)

    setRefused(false)
  }

  function run() {
    const { parse, rooms } = shown()
    const result = parseCommands(script, parse())
    if ('error' in result) return setRefused(true)
    if (result.verdict && !may('owner'))
      return complain('Only the owner gives the verdict. Leave out ok and stop.')
    const drafts = draftsFor(rooms.text.doc, parse(), result.commands)
    if (drafts.length > 0) void sendDraft(field, addThreads(drafts))
    else setDraft(field, '')
    if (result.accept)
      for (const thread of shown().threads) if (isToJudge(thread)) void setThreadState(thread, 'resolved')
    if (result.note) setDraft('verdict', [draftsIn().verdict, result.note].filter(Boolean).join('\n'))
    setRan(true)
    const target = drafts.at(-1)?.target
    const step = target?.kind === 'step' && parse().steps[target.step.number - 1]
    if (step) selectStep(step)
    if (result.verdict) finishReview(result.verdict)
    else if (drafts.length > 1 || drafts[0]?.target.kind === 'plan')
      tell(`Added ${counted(drafts.length, 'thread')}.`)
  }

  function press(event: KeyboardEvent) {
    if (!ran || script || !isKey(event.nativeEvent, 'ArrowDown')) return
    event.preventDefault()
    setRan(false)
  }

  const meanings =
    plan && valid
      ? [
          ...valid.commands.slice(0, 50).map((command) => describeCommand(command, plan)),
          ...(valid.accept ? ['Accept all that is for you to judge'] : []),
          ...(valid.verdict ? [verdictWords[valid.verdict]] : []),
        ]
      : []
  const error = batch && 'error' in batch && (refused || offered.length === 0) ? batch.error : undefined
  const said = error
    ? [`${script.trim().includes('\n') ? `Line ${error.line}: ` : ''}${error.message}`]
    : meanings

  return (
    <div className="command-line" data-pane="commands">
      <div className="command-input">
        <ChevronRight size={14} aria-hidden />
        <CompletingField
          offered={offered}
          autoFocus={focused}
          label="Review commands"
          placeholder="del 3, edit 2 …, add after 1 …, comment …, ok"
          spellCheck={false}
          aria-autocomplete="list"
          aria-describedby="command-meaning"
          aria-invalid={refused}

          value={script}
          onChange={type}
          onKeyDown={press}
          onSubmit={run}
          onCancel={() => focusPane('panel')}
          onFocus={() => setFocused(true)}
          onBlur={() => setFocused(false)}
        />
        <Key name={focused ? (offered.length > 0 && script && !valid ? 'Tab' : 'Enter') : 'Mod+J'} />
      </div>
      <div id="command-meaning" role="status" data-tone={refused ? 'blocker' : 'neutral'}>
        {said.slice(0, 6).map((text, index) => (
          <p key={index}>{text}</p>
        ))}
        {valid && said.length > 6 && <p>and {valid.commands.length + (valid.verdict ? 1 : 0) - 6} more</p>}
      </div>
    </div>
  )
}
