import { expect, test } from 'vitest'
import { addToCart } from './store'
import { cartTotal } from './total'

test('a small order pays for postage', () => {
  addToCart('0001')
  expect(cartTotal()).toBe(799 + 299)
})
