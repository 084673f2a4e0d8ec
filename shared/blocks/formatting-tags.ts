const formattingTags = ['b', 'strong', 'i', 'em', 'kbd', 'sub', 'sup', 'summary'] as const

/** HTML that only formats its words. It is drawn where it comes in a pair and has no attributes. */
export type FormattingTag = (typeof formattingTags)[number]

export const isFormattingTag = (name: string): name is FormattingTag =>
  formattingTags.some((tag) => tag === name)
