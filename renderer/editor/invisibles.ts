import { highlightSpecialChars } from '@codemirror/view'
import { element, named } from './element'

/** Characters that draw nothing or reorder their neighbours, unless they are plainly part of an emoji. */
const hidden = new RegExp(
  String.raw`(?!(?<=\p{Emoji})\uFE0F|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\uFE0F?)\u200D(?=\p{Extended_Pictographic}))` +
    String.raw`[\p{Default_Ignorable_Code_Point}\p{Zl}\p{Zp}\0-\x08\x0B-\x1F\x7F-\x9F\u2800\uFFF9-\uFFFC]`,
  'gu',
)

export const invisibles = highlightSpecialChars({
  specialChars: hidden,
  render(code, description) {
    const name = `U+${code.toString(16).toUpperCase().padStart(4, '0')}`
    const badge = named(element('span', 'cm-invisible', name), 'img', `Invisible character ${name}`)
    badge.title = description ?? ''
    return badge
  },
})
