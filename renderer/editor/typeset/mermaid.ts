import mermaid from 'mermaid'
import { messageOf } from '#shared/protocol/refusal'
import { element } from '../element'

// The `auto` theme follows the colour scheme of the page around the picture.
mermaid.initialize({ securityLevel: 'strict', theme: 'auto', suppressErrorRendering: true })

/** A diagram is shown as an image, which can run nothing, load nothing and style nothing else. */
export async function drawDiagram(source: string): Promise<HTMLElement> {
  try {
    const { svg, width, height, diagramType } = await mermaid.render('diagram', source)
    const src = `data:image/svg+xml,${encodeURIComponent(svg)}`
    return Object.assign(element('img', ''), {
      src,
      width,
      height,
      alt: `The ${diagramType} diagram written above`,
    })
  } catch (error) {
    const [reason] = messageOf(error).split('\n')
    return element('p', 'cm-diagram-error', `This diagram cannot be drawn. ${reason}`)
  }
}
