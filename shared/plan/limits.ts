export const limits = {
  planBytes: 10 * 1024 * 1024,
  frontmatterBytes: 64 * 1024,
  yamlDepth: 32,
  yamlAliases: 100,
  /** Lists, quotes and tags nested deeper than this are read as plain text. */
  nesting: 32,
} as const

/** A UTF-16 unit takes one to three bytes of UTF-8, so most texts are settled without encoding them. */
export const exceeds = (text: string, bytes: number) =>
  text.length > bytes || (text.length * 3 > bytes && new TextEncoder().encode(text).length > bytes)
