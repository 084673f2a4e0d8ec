import { fileStates } from '../workspace/plan/labels'
import { usePlan } from '../workspace/plan/shown'
import { useApp } from '../workspace/store'

export function FileState() {
  const online = useApp((state) => state.link.kind === 'online')
  // A connection can stall without closing, and then the status that the host last sent is out of date.
  const file = usePlan(({ status: { state }, acknowledged, pending }) =>
    state === 'saved' && (!acknowledged || pending.length > 0) ? 'saving' : state,
  )
  return <span className="file-state">{online ? fileStates[file] : 'Offline'}</span>
}
