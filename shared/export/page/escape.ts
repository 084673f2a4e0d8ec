import { describeRun, invisibleRuns } from '../../plan/characters'
import { visible } from '../../review/text/visible'

/** Names each character that draws nothing, as the window does. */
export const spellOut = (text: string) =>
  visible(text.replace(invisibleRuns, (run) => `<${describeRun(run)}>`))

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }

/** Every piece of untrusted text enters the page through this. */
export const escapeHtml = (text: string) =>
  spellOut(text).replace(/[&<>"]/g, (sign) => entities[sign] ?? sign)

/** An element that holds only text. Nothing is made of an empty one. */
export const element = (name: string, text = '', className?: string) =>
  text && `<${name}${className ? ` class="${className}"` : ''}>${escapeHtml(text)}</${name}>`
