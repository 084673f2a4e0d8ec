import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'

interface EmptyProps {
  icon: LucideIcon
  title: string
  ways?: ReactNode
  children?: ReactNode
}

/** Stands where there is nothing to show, and says why. */
export const Empty = ({ icon: Icon, title, ways, children }: EmptyProps) => (
  <div className="empty" role="status">
    <Icon size={28} strokeWidth={1.5} aria-hidden />
    <h2>{title}</h2>
    {children && <p>{children}</p>}
    {ways && <div className="buttons">{ways}</div>}
  </div>
)
