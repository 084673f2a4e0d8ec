import { createElement, type ReactNode, useMemo } from 'react'
import { type Drawing, type Piece, piecesOf } from './pieces'
import './markdown.css'

function draw(piece: Piece, key: number): ReactNode {
  if (typeof piece === 'string') return piece
  const { tag, className, href, children } = piece
  const dir = tag === 'ul' || tag === 'blockquote' || tag === 'table' ? 'auto' : undefined
  const link = href && { href, target: '_blank', rel: 'noopener noreferrer' }
  return createElement(tag, { key, className, dir, ...link }, children.map(draw))
}

/**
 * Draws untrusted Markdown. Nothing in it loads or runs, and all but pure markup shows.
 * Without `blocks`, it goes inside any element, such as a heading.
 */
export function Markdown({ text, blocks, changes }: Drawing & { text: string }) {
  const drawn = useMemo(() => piecesOf(text, { blocks, changes }).map(draw), [text, blocks, changes])
  return blocks ? <div className="md md-blocks">{drawn}</div> : <span className="md">{drawn}</span>
}
