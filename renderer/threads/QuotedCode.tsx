import { X } from 'lucide-react'
import { describeCode } from '#shared/review/describe'
import type { CodeQuote } from '#shared/review/model'
import { visible } from '#shared/review/text/visible'
import { Button } from '../ui/Button'
import { openFile } from '../workspace/open-file'

interface QuotedCodeProps {
  code?: CodeQuote[]
  /** Given while the thread is being written, with the quotes that are left. */
  onRemove?(left: CodeQuote[]): void
}

/** The code that a thread quotes, in full, since the agent gets all of it. */
export const QuotedCode = ({ code = [], onRemove }: QuotedCodeProps) =>
  code.map((quote, index) => (
    <figure key={index} className="quoted-code">
      <figcaption>
        <button type="button" className="file-link" onClick={() => void openFile(quote.path, quote.first)}>
          {visible(describeCode(quote))}
        </button>
        {onRemove && (
          <Button
            look="quiet"
            icon={X}
            title="Remove the quoted code"
            onClick={() => onRemove(code.toSpliced(index, 1))}
          />
        )}
      </figcaption>
      <pre tabIndex={0}>{visible(quote.text)}</pre>
    </figure>
  ))
