import { useState } from 'react'
import type { StepEdit } from '#shared/plan/model'
import { formOf } from '#shared/plan/edit/step-form'
import { hashText } from '#shared/review/text/hash'
import type { StepAnchor } from '#shared/review/model'
import { locateStep } from '#shared/review/anchors/targets'
import { useDraft } from '../drafts/drafts'
import { Banner } from '../ui/Banner'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import { TextField } from '../ui/TextField'
import { shown } from '../workspace/plan/shown'
import { closeDialog } from '../workspace/store'
import { changeSteps } from './change-steps'
import { labelOf } from './field-names'

/** A field that was typed in, with what it held before. */
type Typed = [name: string, before: string, text: string]

/** Names the draft by the step's title, which outlasts a renumbering, and by its place among steps of the same title. */
function draftField(kind: string, picked?: StepAnchor) {
  const earlier = shown().plan.steps.slice(0, picked?.number ?? 0)
  const twins = earlier.filter(({ title }) => title === earlier.at(-1)?.title)
  return `step/${kind}/${twins.length}/${hashText(twins[0]?.title ?? '').slice(0, 16)}`
}

/** Adds a step after `picked` or at the end, or changes `picked`, as one undoable change. */
export function StepDialog({ kind, picked }: { kind: 'add' | 'edit'; picked?: StepAnchor }) {
  const [initial] = useState(() => {
    const { plan } = shown()
    const step = kind === 'edit' && picked ? plan.steps[picked.number - 1] : undefined
    return step ? formOf(plan, step) : new Map([['name', '']])
  })
  const [field] = useState(() => draftField(kind, picked))
  const [draft, setDraft] = useDraft(field)
  // A draft that release 0.2.0 stored calls the name `title`.
  const typed = (JSON.parse(draft || '[]') as Typed[]).map(([name, ...texts]): Typed => [
    name === 'title' && !initial.has(name) ? 'name' : name,
    ...texts,
  ])
  const values = new Map([...initial, ...typed.map(([name, , text]) => [name, text] as const)])
  const [lost, setLost] = useState(false)
  const title = values.get('name')?.trim() ?? ''

  function type(name: string, text: string) {
    const before = typed.find(([each]) => each === name)?.[1] ?? initial.get(name) ?? ''
    const next = typed.filter(([each]) => each !== name)
    if (text !== before) next.push([name, before, text])
    setDraft(next.length > 0 ? JSON.stringify(next) : '')
  }

  function finish() {
    setDraft('')
    closeDialog()
  }

  function save() {
    if (!title) return
    // The text may have changed while the dialog was open.
    const plan = shown().parse()
    const found = picked && locateStep(shown().rooms.text.doc, plan, picked)?.step
    const present = kind === 'edit' && found ? formOf(plan, found) : initial
    if ((picked && !found) || typed.some(([name, before]) => present.get(name) !== before))
      return setLost(true)
    const step = found?.number ?? plan.steps.length
    const edits = typed.map(([name, , text]): StepEdit =>
      kind === 'add' ? { kind, after: step, text } : { kind: 'field', step, name, text },
    )
    if (changeSteps(edits, kind === 'add' ? step + 1 : step)) finish()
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
        <>
          <Button look="quiet" onClick={finish}>
            Discard
          </Button>
          <Button look="primary" shortcut="Mod+Enter" disabled={!title} onClick={save}>
            Save
          </Button>
        </>
      }
    >
      {lost && (
        <Banner tone="blocker">
          Someone else has changed or removed this step meanwhile. Copy what you need, discard this, and open
          it again.
        </Banner>
      )}
      {[...values].map(([name, text]) => (
        <label key={name} className="labelled">
          <span>{labelOf(name)}</span>
          <TextField
            label={labelOf(name)}
            multiline={name === 'action' || initial.get(name)?.includes('\n')}
            value={text}
            onChange={(next) => type(name, next)}
            onSubmit={save}
          />
        </label>
      ))}
    </Dialog>
  )
}
