import { concerns } from '#shared/client/pending'
import { Badge } from '../../ui/Badge'
import { usePlan } from './shown'

/** Marks a thread, a reply or a person's stance, by id, for as long as the host has not confirmed it. */
export const NotSent = ({ id }: { id: string }) =>
  usePlan(({ pending }) => pending.some((command) => concerns(command, id))) && (
    <span className="not-sent">
      <Badge tone="warning">Not sent yet</Badge>
    </span>
  )
