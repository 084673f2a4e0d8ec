import type { WidgetType } from '@codemirror/view'
import type { Range } from '#shared/plan/text'
import { moved } from './ranges'

type Attributes = Record<string, string>

export interface Hidden extends Range {
  owner?: Range
  /** Its look while it shows. */
  className: string
  /** It holds words, so it also shows for a finding, a thread, a change or a search hit in its owner. */
  folded?: true
}

/**
 * How one stretch of the text is drawn. Text that no part covers is shown as it is. Only `markup` and `stand-in` take
 * characters off the screen, and neither may hold a line break: what hides whole lines is a fold, which says so.
 */
export type Part = Range &
  (
    | {
        kind: 'style'
        className: string
        attributes?: Attributes
        /** A `cell` stays in one piece whatever else marks its text. `ltr` and `rtl` isolate the text's direction. */
        flow?: 'cell' | 'ltr' | 'rtl'
      }
    | { kind: 'line'; className: string; attributes?: Attributes }
    | ({ kind: 'markup' } & Hidden)
    | ({ kind: 'stand-in'; widget: WidgetType } & Hidden)
    | { kind: 'addition'; widget: WidgetType; side: -1 | 1 }
    | { kind: 'box'; className: string }
  )

/** Text that is shown, with a look. */
export const styled = (
  { from, to }: Range,
  className: string,
  attributes?: Attributes,
  flow?: 'cell' | 'ltr' | 'rtl',
): Part => ({ kind: 'style', from, to, className, attributes, flow })

/** A look for the whole line that holds an offset. */
export const lineAt = (at: number, className: string, attributes?: Attributes): Part => ({
  kind: 'line',
  from: at,
  to: at,
  className,
  attributes,
})

/**
 * Pure markup, which is hidden. In Edit mode it shows, with `className`, while the caret touches its `owner`.
 * Markup with no owner, such as indentation, stays hidden and the caret steps over it.
 */
export const markup = ({ from, to }: Range, owner?: Range, className = ''): Part => ({
  kind: 'markup',
  from,
  to,
  owner,
  className,
})

/** Text that a widget stands for. It comes back as markup does. The widget must show all that the text says. */
export const standIn = ({ from, to }: Range, widget: WidgetType, owner?: Range, className = ''): Part => ({
  kind: 'stand-in',
  from,
  to,
  widget,
  owner,
  className,
})

export const folded = (part: Part) => ({ ...part, folded: true }) as Part

/** Something drawn beside the text, before (-1) or after (1) a caret at that offset. */
export const addition = (at: number, widget: WidgetType, side: -1 | 1): Part => ({
  kind: 'addition',
  from: at,
  to: at,
  widget,
  side,
})

/** An element around the lines that start in a range. */
export const box = ({ from, to }: Range, className: string): Part => ({ kind: 'box', from, to, className })

/** Parts that were read from a piece of the text, at their places in the whole. */
export const shifted = (parts: readonly Part[], by: number): Part[] =>
  parts.map((part) =>
    'owner' in part && part.owner
      ? { ...part, ...moved(part, by), owner: moved(part.owner, by) }
      : { ...part, ...moved(part, by) },
  )
