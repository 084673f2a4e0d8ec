import type { ComponentProps } from 'react'
import { openFile } from '../workspace/open-file'

interface LineLinkProps extends ComponentProps<'button'> {
  path: string
  line?: number
}

/** Leads to a line of a plan, or of one of its neighbours. */
export const LineLink = ({ path, line, className = '', ...rest }: LineLinkProps) => (
  <button
    type="button"
    className={`line-link ${className}`}
    onClick={() => void openFile(path, line)}
    {...rest}
  />
)
