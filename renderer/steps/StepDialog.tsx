import { useState } from 'react'
import type { Plan, Step, StepEdit } from '#shared/plan/model'
import type { StepAnchor } from '#shared/review/model'
import { locateStep } from '#shared/review/targets'
import { closeDialog } from '../app/store'
import { shown } from '../plans/store'
import { Banner } from '../ui/Banner'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import { TextField } from '../ui/TextField'
import { changeSteps } from './actions'
import { labelOf } from './field-names'

/** A step's title and fields as they are written. A name that occurs twice, such as an option, is for the editor. */
function writtenFields({ text }: Plan, step: Step): [string, string][] {
  const { title, files, fields } = step
  const single = fields.filter((field) =>
    fields.every((other) => other === field || other.name !== field.name),
  )
  const listed: [string, string][] =
    step.tag && !step.pauses ? [['files', files.map(({ value }) => value).join(', ')]] : []
  return [
    ['title', title],
    ...listed,
    ...single.map(({ name, range }): [string, string] => [name, text.slice(range.from, range.to)]),
  ]
}

/** Adds a step after `picked` or at the end, or changes `picked`, as one undoable change. */
export function StepDialog({ kind, picked }: { kind: 'add' | 'edit'; picked?: StepAnchor }) {
  const [initial] = useState(() => {
    const { plan } = shown()
    const step = kind === 'edit' && picked ? plan.steps[picked.number - 1] : undefined
    return new Map(step ? writtenFields(plan, step) : [['title', '']])
  })
  const [values, setValues] = useState(initial)
  const [lost, setLost] = useState(false)
  const title = values.get('title')?.trim() ?? ''

  function save() {
    if (!title) return
    // The text may have changed while the dialog was open.
    const plan = shown().parse()
    const step = picked ? locateStep(shown().rooms.text.doc, plan, picked)?.step?.number : plan.steps.length
    if (step === undefined) return setLost(true)
    const edits = [...values]
      .filter(([name, text]) => text !== initial.get(name))
      .map(([name, text]): StepEdit =>
        kind === 'add'
          ? { kind, after: step, text }
          : name === 'title'
            ? { kind, step, text }
            : { kind: 'field', step, name, text },
      )
    if (changeSteps(edits, kind === 'add' ? step + 1 : step)) closeDialog()
  }

  return (
    <Dialog
      title={
        kind === 'edit'
          ? `Edit step ${picked?.number}`
          : picked
            ? `Add a step after step ${picked.number}`
            : 'Add a step at the end'
      }
      onClose={closeDialog}
      footer={
        <Button look="primary" shortcut="Mod+Enter" disabled={!title} onClick={save}>
          Save
        </Button>
      }
    >
      {lost && (
        <Banner tone="blocker">That step is no longer in the plan. Copy what you need from here.</Banner>
      )}
      {[...values].map(([name, text]) => (
        <label key={name} className="labelled">
          <span>{labelOf(name)}</span>
          <TextField
            label={labelOf(name)}
            multiline={name === 'action' || initial.get(name)?.includes('\n')}
            value={text}
            onChange={(next) => setValues(new Map(values).set(name, next))}
            onSubmit={save}
          />
        </label>
      ))}
    </Dialog>
  )
}
