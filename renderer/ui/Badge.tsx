import type { ReactNode } from 'react'

export type Tone = 'neutral' | 'accent' | 'good' | 'warning' | 'blocker'

interface BadgeProps {
  tone?: Tone
  /** What a bare number means. */
  title?: string
  children: ReactNode
}

export const Badge = ({ tone = 'neutral', title, children }: BadgeProps) => (
  <span className="badge" data-tone={tone} title={title} role={title && 'img'} aria-label={title}>
    {children}
  </span>
)
