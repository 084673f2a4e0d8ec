import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Tone } from './Badge'
import { Button } from './Button'

interface BannerProps {
  tone: Tone
  /** Buttons for the ways on. */
  ways?: ReactNode
  onDismiss?: () => void
  children: ReactNode
}

export const Banner = ({ tone, ways, onDismiss, children }: BannerProps) => (
  <div className="banner" data-tone={tone} role={tone === 'blocker' ? 'alert' : 'status'}>
    <div className="banner-text">{children}</div>
    {ways}
    {onDismiss && <Button look="quiet" icon={X} title="Dismiss" onClick={onDismiss} />}
  </div>
)
