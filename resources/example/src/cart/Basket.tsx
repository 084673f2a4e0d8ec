import { cartLines } from './store'
import { cartTotal, inPounds } from './total'

export const Basket = () => (
  <a href="/basket">
    {cartLines().length} books, {inPounds(cartTotal())}
  </a>
)
