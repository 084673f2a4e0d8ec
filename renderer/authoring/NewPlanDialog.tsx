import { useState } from 'react'
import type { CommandInput } from '#shared/protocol/messages'
import { messageOf } from '#shared/protocol/refusal'
import { Banner } from '../ui/Banner'
import { Button } from '../ui/Button'
import { Choice } from '../ui/Choice'
import { Dialog } from '../ui/Dialog'
import { TextField } from '../ui/TextField'
import { connection } from '../workspace/host/connection'
import { focusPane } from '../workspace/layout'
import { setMode } from '../workspace/mode'
import { showPlan } from '../workspace/navigation'
import { closeDialog, useApp } from '../workspace/store'
import './authoring.css'

type Template = CommandInput<'plan.create'>['template']

const templates: { value: Template; label: string; hint: string }[] = [
  { value: 'execute', label: 'GSD execute', hint: 'Tasks with files and checks, in a phase' },
  { value: 'tdd', label: 'GSD TDD', hint: 'The same, with the tests first' },
  { value: 'numbered', label: 'Numbered', hint: 'Short steps, each with its file' },
  { value: 'prose', label: 'Prose', hint: 'Plain Markdown, in your words' },
]

/** The phases that a plan can join, by key, and the one that suits what is on the screen. */
function startingPoint() {
  const { project, open, page } = useApp.getState()
  const plans = project?.plans ?? []
  const phases = new Map(
    plans.flatMap(({ phase, group, stage, quick }) =>
      phase && !quick && stage !== 'archived' ? [[phase, group] as const] : [],
    ),
  )
  const entry = open?.getState().entry
  // A board's page has its phase as its id.
  const shown = page?.id ?? entry?.phase ?? ''
  const live = plans.findLast(({ phase = '', stage }) => stage === 'live' && phases.has(phase))?.phase
  const loose: Template = entry?.dialect === 'markdown' ? 'prose' : 'numbered'
  return {
    root: project?.root ?? '',
    phases,
    phase: phases.has(shown) ? shown : (live ?? ''),
    template: shown ? 'execute' : loose,
  } as const
}

export function NewPlanDialog() {
  const [start] = useState(startingPoint)
  const [title, setTitle] = useState('')
  const [template, setTemplate] = useState<Template>(start.template)
  const [phase, setPhase] = useState(start.phase)
  const [newPhase, setNewPhase] = useState('')
  const [state, setState] = useState<{ busy?: boolean; error?: string }>({})
  const inPhase = template === 'execute' || template === 'tdd'
  const ready = !!title.trim() && !state.busy

  async function create() {
    if (!ready) return
    setState({ busy: true })
    try {
      const { plan } = await connection.send('plan.create', {
        root: start.root,
        template,
        title,
        phase: inPhase ? phase || newPhase.trim() : undefined,
      })
      setMode('edit', plan)
      await showPlan(plan)
      closeDialog()
      requestAnimationFrame(() => focusPane('editor'))
    } catch (error) {
      setState({ error: messageOf(error) })
    }
  }
  const submit = () => void create()

  const footer = (
    <Button look="primary" disabled={!ready} onClick={submit}>
      Create the plan
    </Button>
  )
  return (
    <Dialog title="New plan" onClose={closeDialog} footer={footer}>
      <label className="labelled">
        <span>Title</span>
        <TextField
          label="Title"
          placeholder="What will it deliver?"
          value={title}
          onChange={setTitle}
          onSubmit={submit}
        />
      </label>
      <div className="templates">
        <Choice label="Template" look="cards" value={template} options={templates} onChange={setTemplate} />
      </div>
      {inPhase && (
        <div className="phase-fields">
          <label className="labelled">
            <span>Phase</span>
            <select aria-label="Phase" value={phase} onChange={({ target }) => setPhase(target.value)}>
              {[...start.phases].map(([key, name]) => (
                <option key={key} value={key}>
                  {name}
                </option>
              ))}
              <option value="">Another phase, or a new one…</option>
            </select>
          </label>
          {!phase && (
            <label className="labelled">
              <span>Its name or number</span>
              <TextField
                label="The phase’s name or number"
                placeholder="Named after the plan"
                value={newPhase}
                onChange={setNewPhase}
                onSubmit={submit}
              />
            </label>
          )}
          <p className="muted">The plan gets the phase’s next number, and runs after its last wave.</p>
        </div>
      )}
      {state.error && <Banner tone="blocker">{state.error}</Banner>}
    </Dialog>
  )
}
