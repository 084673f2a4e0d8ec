const rightToLeft = /[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC]/

/** Whether the first letter, outside code, tags and checkboxes, is of a script such as Hebrew or Arabic. */
export function runsRightToLeft(text: string) {
  if (!rightToLeft.test(text)) return false
  const words = text.slice(0, 1000).replace(/`[^`]*`|<[^<>]*>|\[[xX]\]/g, '')
  return rightToLeft.test(/\p{L}/u.exec(words)?.[0] ?? '')
}
