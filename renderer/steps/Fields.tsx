import { Fragment } from 'react'
import type { Field } from '#shared/plan/model'
import { Markdown } from '../ui/markdown/Markdown'
import { reveal } from '../workspace/plan/shown'
import { cardValue, isCode } from './card-text'
import { labelOf } from './field-names'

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
      {fields.map((field, index) => (
        <Fragment key={index}>
          {field.name !== fields[index - 1]?.name && <dt>{labelOf(field.name)}</dt>}
          <dd className="clamped" data-name={field.name} onClick={() => reveal(latest()[index]?.range)}>
            {isCode(field) ? <Code text={field.value.slice(0, 600)} /> : <Markdown text={cardValue(field)} />}
          </dd>
        </Fragment>
      ))}
    </dl>
  )
