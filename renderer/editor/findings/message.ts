import { type Piece, piecesOf } from '../../ui/markdown/pieces'
import { element } from '../element'

const nodeOf = (piece: Piece): Node | string =>
  typeof piece === 'string'
    ? piece
    : 'tag' in piece
      ? element(piece.tag, piece.className ?? '', ...piece.children.map(nodeOf))
      : ''

/** A finding's message as the `Markdown` component draws it, for the editor's own cards. */
export const messageElement = (message: string) => element('span', 'md', ...piecesOf(message).map(nodeOf))
