import mermaid from 'mermaid'
import { saysMoreThanPicture } from './diagram-text'

export interface Picture {
  /** A `data:` address. Shown as an image, a diagram can run nothing, load nothing and style nothing else. */
  src: string
  width: number
  height: number
  /** The least width at which it can be read. */
  leastWidth: number
  alt: string
}

export type Drawing = { picture: Picture; saysMore: boolean } | { error: string }

// The `auto` theme follows the colour scheme of the page around the picture.
mermaid.initialize({ securityLevel: 'strict', theme: 'auto', suppressErrorRendering: true })

/** In pixels: the width of the text in a usual window, and on paper. */
const column = 680
/** A picture is never made smaller than this to fit, or its labels could not be read. */
const smallestScale = 0.7

/** A chart that runs across, and is too wide to read, is turned to run down. Mermaid does that only for a narrow page. */
async function layOut(source: string) {
  const across = await mermaid.render('diagram', source, { availableWidth: column })
  if (across.width * smallestScale <= column) return across
  const down = await mermaid.render('diagram', source, { availableWidth: column / 2 })
  return down.width < across.width ? down : across
}

export async function drawDiagram(source: string): Promise<Drawing> {
  try {
    const { svg, width, height, diagramType } = await layOut(source)
    const src = `data:image/svg+xml,${encodeURIComponent(svg)}`
    const alt = `A ${diagramType.replace(/-v2$|Diagram$/, '')} diagram`
    return {
      picture: { src, width, height, leastWidth: width * smallestScale, alt },
      saysMore: saysMoreThanPicture(source, svg),
    }
  } catch (error) {
    if (!(error instanceof Error)) throw error
    const [reason] = error.message.split('\n')
    return { error: `This diagram cannot be drawn. ${reason}` }
  }
}
