import { WidgetType } from '@codemirror/view'
import { button, element } from '../../element'

function turn(table: Element) {
  const { scrollLeft, scrollWidth, clientWidth, firstElementChild } = table
  const onwards = firstElementChild?.matches('[dir=rtl]') ? -1 : 1
  const atEnd = Math.abs(scrollLeft) + clientWidth >= scrollWidth - 1
  table.scrollTo({ left: atEnd ? 0 : scrollLeft + onwards * clientWidth * 0.7, behavior: 'smooth' })
}

/** Says that a table has more columns, and brings them into view. The style sheet shows it only then. */
class ScrollButton extends WidgetType {
  toDOM() {
    const press = () => {
      const table = dom.closest('.cm-table')
      if (table) turn(table)
    }
    const more = Object.assign(button('', press), { ariaLabel: 'Show the other columns' })
    const dom = element('span', 'cm-table-scroll', more)
    return dom
  }
}

export const scrollButton = new ScrollButton()
