import { counted } from '#shared/checks/wording'
import type { VerdictPreview } from '#shared/protocol/review'
import { useDraft } from '../drafts/drafts'
import { Banner } from '../ui/Banner'
import { Button } from '../ui/Button'
import { TextField } from '../ui/TextField'

/** The drafts that hold the reason, and the blockers that were on the screen when it was begun. */
export const overrideFields = ['override', 'override/for'] as const

const nameOf = (plan: string, finding: string) => `${plan} ${finding}`

export function useOverride() {
  const [reason, setReason] = useDraft(overrideFields[0])
  const [list, setList] = useDraft(overrideFields[1])
  const covered = list.split('\n')
  return {
    reason,
    setReason,
    covered,
    cover: (blockers: string[]) => setList(blockers.join('\n')),
    /** The keys of the blockers of one plan that the reason is for. */
    keysIn: (plan: string) =>
      covered.flatMap((name) => (name.startsWith(`${plan} `) ? name.slice(plan.length + 1) : [])),
  }
}

/** Takes the reason for approving despite blockers. One that appears later is covered only if the user says so. */
export function Override({ previews }: { previews: VerdictPreview[] }) {
  const { reason, setReason, covered, cover } = useOverride()
  const blockers = previews.flatMap(({ plan, obstacles }) =>
    obstacles.flatMap(({ finding }) => (finding ? nameOf(plan, finding) : [])),
  )
  if (blockers.length === 0) return null
  const later = reason.trim() ? blockers.filter((name) => !covered.includes(name)).length : 0
  const coverAll = (
    <Button look="link" onClick={() => cover(blockers)}>
      It covers {later === 1 ? 'that' : 'those'} too
    </Button>
  )
  return (
    <>
      <TextField
        label="Reason for overriding the blockers"
        placeholder="To approve despite the blockers, say why. The approval records it."
        value={reason}
        onChange={(text) => {
          if (!reason.trim()) cover(blockers)
          setReason(text)
        }}
      />
      {later > 0 && (
        <Banner tone="warning" ways={coverAll}>
          {counted(later, 'blocker')} appeared after you gave this reason.
        </Banner>
      )}
    </>
  )
}
