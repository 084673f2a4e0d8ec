/** The word after an opening fence, in lower case. */
export const fenceLanguage = (line: string) => /[`~]{3} *([\w+#-]+)/.exec(line)?.[1]?.toLowerCase() ?? ''
