/**
 * A text with every `[x]` cleared, wherever it stands. Texts that are equal in this form may differ by ticks alone.
 * Published reviews store its hash, so it must never change.
 */
export const unticked = (text: string) => text.replace(/\[[xX]\]/g, '[ ]')
