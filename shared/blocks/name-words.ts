/** The words of a name such as `drop_the_table` or `dropTheTable`. A file's ending is not one of them. */
export const wordsOfName = (name: string) =>
  name.replace(/(?:\.[a-z]{1,4}){1,2}$/, '').match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}/gu) ?? []
