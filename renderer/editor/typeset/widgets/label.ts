import { WidgetType } from '@codemirror/view'
import { element } from '../../element'

/** A few words, or an empty element for the style sheet to draw. A click on it places the caret. */
export class Label extends WidgetType {
  constructor(
    readonly text: string,
    readonly className: string,
  ) {
    super()
  }

  override eq(other: Label) {
    return other.text === this.text && other.className === this.className
  }

  override ignoreEvent() {
    return false
  }

  toDOM() {
    return element('span', this.className, this.text)
  }
}

class Break extends WidgetType {
  constructor(readonly name: 'br' | 'wbr') {
    super()
  }

  override get lineBreaks() {
    return this.name === 'br' ? 1 : 0
  }

  toDOM() {
    return element('span', '', element(this.name, ''))
  }
}

export const lineBreak = new Break('br')
export const wordBreak = new Break('wbr')
