/** A person's words on one line, where they can start no heading or list, and open or close no HTML comment. */
export const inert = (text: string) =>
  text
    .split(/\s+/)
    .join(' ')
    .trim()
    .replaceAll('<!--', '<! --')
    .replace(/--(?=!?>)/g, '-- ')
