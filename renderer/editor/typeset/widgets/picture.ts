import { type EditorView, WidgetType } from '@codemirror/view'
import { messageOf } from '#shared/protocol/refusal'
import { button, element } from '../../element'
import { propsOf } from '../../props'

/** By target. A picture that scrolls back into view has its size at once, and a remote one needs no second click. */
const loaded = new WeakMap<EditorView, Map<string, string>>()

const hostOf = (target: string) => (/^https?:\/\//i.test(target) ? URL.parse(target)?.host : undefined)

/** An image. One on the web is not asked for before a click, since the request alone tells its server something. */
export class Picture extends WidgetType {
  constructor(
    readonly target: string,
    readonly alt: string,
  ) {
    super()
  }

  override eq(other: Picture) {
    return other.target === this.target && other.alt === this.alt
  }

  toDOM(view: EditorView) {
    const { target, alt } = this
    const { project } = propsOf(view.state)
    const known = loaded.get(view) ?? new Map<string, string>()
    loaded.set(view, known)
    const dom = element('span', 'cm-picture')

    const say = (words: string) => {
      dom.replaceChildren(element('span', 'cm-picture-note', words))
      view.requestMeasure()
    }
    const show = (src: string) => {
      known.set(target, src)
      if (dom.querySelector('img')?.src === src) return
      const image = Object.assign(element('img', ''), { src, alt })
      image.addEventListener('load', () => view.requestMeasure())
      image.addEventListener('error', () => say('This image cannot be read'))
      dom.replaceChildren(image)
    }
    const load = (source: Promise<string>) => source.then(show, (error: unknown) => say(messageOf(error)))

    const host = hostOf(target)
    const last = known.get(target)
    if (last) show(last)
    if (target.startsWith('data:image/')) show(target)
    else if (!project) say('Only the plan’s owner sees its images')
    else if (!host) void load(project.image(target))
    else if (!last) {
      const press = () => (say('Loading…'), void load(project.remoteImage(target)))
      dom.append(button('cm-picture-note', press, `Load the image from ${host}`))
    }
    return dom
  }
}
