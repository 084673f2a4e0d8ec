export interface Mail {
  to: string
  subject: string
  text: string
  html?: string
}

export const outbox: Mail[] = []

export const sendMail = (mail: Mail) => outbox.push(mail)
