import { type Piece, piecesOf } from '../ui/markdown/pieces'
import { element } from './element'

const nodeOf = (piece: Piece): Node | string =>
  typeof piece === 'string' ? piece : element(piece.tag, piece.className ?? '', ...piece.children.map(nodeOf))

/** What the `Markdown` component draws, for the editor's own cards and widgets. */
export const markdownElement = (text: string) => element('span', 'md', ...piecesOf(text).map(nodeOf))
