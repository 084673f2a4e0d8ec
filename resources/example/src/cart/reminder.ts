import { cartTotal, inPounds } from './total'
import { sendMail } from '../mail/send'

export const remindOfBasket = (to: string) =>
  sendMail({ to, subject: 'Your basket', text: `Books for ${inPounds(cartTotal())} are waiting for you.` })
