import { Decoration, EditorView, MatchDecorator, ViewPlugin, WidgetType } from '@codemirror/view'
import { codePointName, speltByTags } from '#shared/plan/characters'
import { element, named } from './element'

const partOfEmoji = String.raw`(?<=\p{Emoji})\uFE0F|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\uFE0F?)\u200D(?=\p{Extended_Pictographic})`
const unseen = String.raw`[\p{Default_Ignorable_Code_Point}\p{Zl}\p{Zp}\0-\x08\x0B-\x1F\x7F-\x9F\u2800\uFFF9-\uFFFC]`

/** Runs of characters that draw nothing or reorder their neighbours. A run gets one badge, however long it is. */
export const invisibleRuns = new RegExp(`(?:(?!${partOfEmoji})${unseen}){1,10000}`, 'gu')

const mostNamed = 3

export function describeRun(run: string) {
  const characters = Array.from(run)
  const spelt = speltByTags(run)
  const names = characters.slice(0, mostNamed).map(codePointName)
  const more = characters.length > mostNamed ? ` and ${characters.length - mostNamed} more` : ''
  return names.join(' ') + more + (spelt && `, spelling “${spelt}”`)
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
