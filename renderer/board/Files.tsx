import { addTo } from '#shared/checks/cache'
import type { PhaseOverview, PhasePlan } from '#shared/checks/model'
import { Badge } from '../ui/Badge'
import { LineLink } from './LineLink'

/** Every file that the phase writes, with its writers. Those in a clash come first. */
export function Files({ overview: { plans, clashes } }: { overview: PhaseOverview }) {
  const writers = new Map<string, { plan: PhasePlan; line: number }[]>()
  for (const plan of plans) for (const { path, line } of plan.files) addTo(writers, path, { plan, line })
  const clashing = new Map<string, string[]>()
  for (const { file, plans: ids } of clashes) for (const id of ids) addTo(clashing, file, id)
  const files = [...writers].sort(
    ([a], [b]) => Number(clashing.has(b)) - Number(clashing.has(a)) || a.localeCompare(b),
  )
  return (
    <section aria-label="Files">
      <h2>
        Files <span className="muted">{files.length}</span>
      </h2>
      {files.length === 0 ? (
        <p className="muted">No plan names a file yet.</p>
      ) : (
        <ul className="board-files framed">
          {files.map(([file, places]) => (
            <li key={file}>
              <code>{file}</code>
              {clashing.has(file) && <Badge tone="blocker">Clash</Badge>}
              <span className="spacer" />
              <span className="buttons">
                {places.map(({ plan: { id, path }, line }) => (
                  <LineLink key={path} path={path} line={line} aria-label={`${file} in ${id}`}>
                    <Badge tone={clashing.get(file)?.includes(id) ? 'blocker' : 'neutral'}>{id}</Badge>
                  </LineLink>
                ))}
              </span>
            </li>
          ))}
        </ul>
      )}
    </section>
  )
}
