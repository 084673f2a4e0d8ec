import { useState } from 'react'
import { childOf } from '#shared/plan/gsd-steps'
import type { Plan, Step, StepEdit, Tag } from '#shared/plan/model'
import { taskTypes } from '#shared/plan/vocabulary'
import { hashText } from '#shared/review/hash'
import type { StepAnchor } from '#shared/review/model'
import { locateStep } from '#shared/review/targets'
import { closeDialog } from '../app/store'
import { shown } from '../plans/store'
import { useDraft } from '../review/drafts'
import { Banner } from '../ui/Banner'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import { TextField } from '../ui/TextField'
import { changeSteps } from './actions'
import { labelOf } from './field-names'

/** Typed text becomes one run of words, so an element with a structure of its own is for the editor. */
function isPlain(text: string, { content, children: [first, second] }: Tag) {
  if (!first) return true
  return (
    first.name === 'automated' &&
    !second &&
    !text.slice(content.from, first.range.from).trim() &&
    !text.slice(first.range.to, content.to).trim()
  )
}

/** A step's title and fields, with the empty and missing ones that its type of task needs. */
function formOf({ text }: Plan, { title, fields, tag, type }: Step): Map<string, string> {
  const once = <Item extends { name: string }>(items: Item[]) =>
    items.filter((item) => items.every((other) => other === item || other.name !== item.name))
  const form = new Map([['title', title]])
  if (!tag) for (const { name, range } of once(fields)) form.set(name, text.slice(range.from, range.to))
  if (!tag) return form
  for (const child of once(tag.children).filter((each) => isPlain(text, each))) {
    const { name, content } = child
    form.set(
      name,
      name === 'files'
        ? text.slice(content.from, content.to).trim()
        : (fields.find((field) => field.name === name)?.value ?? ''),
    )
  }
  for (const name of taskTypes.find((each) => each.name === type)?.required ?? [])
    if (!childOf(tag, name)) form.set(name, '')
  for (const name of ['name', 'options']) form.delete(name)
  return form.set('title', title)
}

/** A field that was typed in, with what it held before. */
type Typed = [name: string, before: string, text: string]

/** By title, which outlasts a renumbering, and by place among the steps of that title. */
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
    return step ? formOf(plan, step) : new Map([['title', '']])
  })
  const [field] = useState(() => draftField(kind, picked))
  const [draft, setDraft] = useDraft(field)
  const typed = JSON.parse(draft || '[]') as Typed[]
  const values = new Map([...initial, ...typed.map(([name, , text]) => [name, text] as const)])
  const [lost, setLost] = useState(false)
  const title = values.get('title')?.trim() ?? ''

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
      kind === 'add'
        ? { kind, after: step, text }
        : name === 'title'
          ? { kind, step, text }
          : { kind: 'field', step, name, text },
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
