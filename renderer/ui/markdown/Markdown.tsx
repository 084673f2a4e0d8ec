import { type ComponentType, createElement, type ReactNode, useMemo } from 'react'
import { type Change, type Piece, piecesOf } from './pieces'
import './markdown.css'

interface MarkdownProps {
  text: string
  /** With paragraphs, lists and tables, as in a comment. Otherwise it goes inside any element, such as a heading. */
  blocks?: boolean
  changes?: Change[]
  Screenshot?: ComponentType<{ name: string }>
}

/** Draws untrusted Markdown. Nothing in it loads or runs, and all but pure markup shows. */
export function Markdown({ text, blocks, changes, Screenshot }: MarkdownProps) {
  const pieces = useMemo(() => piecesOf(text, { blocks, changes }), [text, blocks, changes])
  function draw(piece: Piece, key: number): ReactNode {
    if (typeof piece === 'string') return piece
    if ('screenshot' in piece)
      return Screenshot ? <Screenshot key={key} name={piece.screenshot} /> : 'Screenshot'
    const { tag, className, children } = piece
    const dir = tag === 'ul' || tag === 'blockquote' || tag === 'table' ? 'auto' : undefined
    return createElement(tag, { key, className, dir }, children.map(draw))
  }
  return blocks ? (
    <div className="md md-blocks">{pieces.map(draw)}</div>
  ) : (
    <span className="md">{pieces.map(draw)}</span>
  )
}
