import { useState } from 'react'
import type { VerdictPreview } from '#shared/protocol/review'
import { Button } from '../ui/Button'
import { Choice } from '../ui/Choice'
import { copy } from '../ui/clipboard'

/** The exact message of a verdict and, for an approval, the exact text. */
export function Preview({
  previews,
  approving,
  labelOf,
}: {
  previews: VerdictPreview[]
  approving: boolean
  labelOf(plan: string): string | undefined
}) {
  const [chosen, choose] = useState<'feedback' | 'text'>('feedback')
  const part = approving ? chosen : 'feedback'
  const options = [
    { value: 'feedback' as const, label: 'Message to the agent' },
    { value: 'text' as const, label: 'Text to approve' },
  ]
  return (
    <>
      <div className="buttons">
        {approving ? (
          <Choice label="Preview" value={part} options={options} onChange={choose} />
        ) : (
          <h3 className="eyebrow">{options[0]?.label}</h3>
        )}
        <span className="spacer" />
        <Button look="quiet" onClick={() => copy(previews.map((preview) => preview[part]).join('\n'))}>
          Copy
        </Button>
      </div>
      <div
        className="preview"
        role="region"
        aria-label={options.find(({ value }) => value === part)?.label}
        tabIndex={0}
      >
        {previews.map((preview) => (
          <section key={preview.plan}>
            {labelOf(preview.plan) && <h3 className="eyebrow">{labelOf(preview.plan)}</h3>}
            <pre className="written">{preview[part]}</pre>
          </section>
        ))}
      </div>
    </>
  )
}
