import { cartTotal } from '../cart/total'

export const paymentRequest = () => ({ amount: cartTotal(), currency: 'GBP' })
