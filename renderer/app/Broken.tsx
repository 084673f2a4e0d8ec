import { TriangleAlert } from 'lucide-react'
import { messageOf } from '#shared/protocol/refusal'
import { Button } from '../ui/Button'
import { Empty } from '../ui/Empty'

/** Stands in for a window that could not be drawn, which would otherwise be blank. */
export const Broken = ({ error }: { error: unknown }) => (
  <Empty
    icon={TriangleAlert}
    title="Planroom could not draw its window"
    ways={<Button onClick={() => location.reload()}>Reload</Button>}
  >
    {messageOf(error)}
  </Empty>
)
