import { findBook } from '../catalogue/books'
import { cartLines } from './store'

const postage = 299
const freePostageFrom = 2500

export function linePrice(line: { isbn: string; quantity: number }): number {
  return (findBook(line.isbn)?.pence ?? 0) * line.quantity
}

export function postageFor(goods: number): number {
  return goods === 0 || goods >= freePostageFrom ? 0 : postage
}

/** What the customer pays, in pence. */
export function cartTotal(): number {
  const goods = cartLines().reduce((sum, line) => sum + linePrice(line), 0)
  return goods + postageFor(goods)
}

export function inPounds(pence: number): string {
  return `£${(pence / 100).toFixed(2)}`
}
