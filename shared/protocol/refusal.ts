/** A command that the host will not carry out. Its message is written for the sender, a guest included. */
export class Refusal extends Error {
  override name = 'Refusal'
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error))
