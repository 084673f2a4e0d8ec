import { Fragment } from 'react'
import type { Field } from '#shared/plan/model'
import { reveal } from '../workspace/plan/shown'
import { labelOf } from './field-names'

const asCode = new Set(['files', 'verify', 'target'])

/** Sets code spans as code. The editor beside them shows their backticks. */
export const withCode = (text: string) =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))

/** A long path breaks after a slash. */
const Code = ({ text }: { text: string }) => (
  <code>{text.split(/(?<=\/)/).flatMap((part, index) => [part, <wbr key={index} />])}</code>
)

interface FieldsProps {
  fields: Field[]
  /** The same fields in the latest parse, if `fields` may be older. */
  latest?: () => Field[]
}

/** Labelled values, each of which leads to its place in the text. Neighbours of one name share their label. */
export const Fields = ({ fields, latest = () => fields }: FieldsProps) =>
  fields.length > 0 && (
    <dl className="fields">
      {fields.map(({ name, value }, index) => (
        <Fragment key={index}>
          {name !== fields[index - 1]?.name && <dt>{labelOf(name)}</dt>}
          <dd className="clamped" data-name={name} onClick={() => reveal(latest()[index]?.range)}>
            {asCode.has(name) ? <Code text={value.slice(0, 600)} /> : value.slice(0, 600)}
          </dd>
        </Fragment>
      ))}
    </dl>
  )
