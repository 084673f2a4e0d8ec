import { Decoration, EditorView, MatchDecorator, ViewPlugin, WidgetType } from '@codemirror/view'
import { codePointName } from '#shared/plan/text'
import { element, named } from './element'

const partOfEmoji = String.raw`(?<=\p{Emoji})\uFE0F|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\uFE0F?)\u200D(?=\p{Extended_Pictographic})`
const unseen = String.raw`[\p{Default_Ignorable_Code_Point}\p{Zl}\p{Zp}\0-\x08\x0B-\x1F\x7F-\x9F\u2800\uFFF9-\uFFFC]`

/** Runs of characters that draw nothing or reorder their neighbours. A run gets one badge, however long it is. */
export const invisibleRuns = new RegExp(`(?:(?!${partOfEmoji})${unseen}){1,10000}`, 'gu')

const mostNamed = 3

export function describeRun(run: string) {
  const codes = Array.from(run, (character) => character.codePointAt(0) ?? 0)
  // Unicode's tag characters mirror ASCII, and can spell out a whole instruction that only a model sees.
  const spelt = codes
    .filter((code) => code >= 0xe0020 && code < 0xe007f)
    .map((code) => String.fromCharCode(code - 0xe0000))
  const names = Array.from(run).slice(0, mostNamed).map(codePointName)
  const more = codes.length > mostNamed ? ` and ${codes.length - mostNamed} more` : ''
  return names.join(' ') + more + (spelt.length > 0 ? `, spelling “${spelt.join('')}”` : '')
}

class Badge extends WidgetType {
  constructor(readonly run: string) {
    super()
  }

  override eq = (other: Badge) => other.run === this.run
  override ignoreEvent = () => false

  toDOM() {
    const text = describeRun(this.run)
    const badge = named(element('span', 'cm-invisible', text), 'img', `Invisible characters: ${text}`)
    badge.title = 'Invisible in most editors, but the agent reads it'
    return badge
  }
}

const matcher = new MatchDecorator({
  regexp: invisibleRuns,
  decoration: ([run]) => Decoration.replace({ widget: new Badge(run) }),
})

export const invisibles = ViewPlugin.define(
  (view) => ({
    badges: matcher.createDeco(view),
    update(update) {
      this.badges = matcher.updateDeco(update, this.badges)
    },
  }),
  {
    decorations: ({ badges }) => badges,
    provide: (plugin) => EditorView.atomicRanges.of((view) => view.plugin(plugin)?.badges ?? Decoration.none),
  },
)
