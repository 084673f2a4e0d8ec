import { Decoration, EditorView, MatchDecorator, ViewPlugin, WidgetType } from '@codemirror/view'
import { describeRun, invisibleRuns } from '#shared/plan/characters'
import { element, named } from './element'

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
