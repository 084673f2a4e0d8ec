import { Check } from 'lucide-react'
import type { PhaseOverview } from '#shared/checks/model'
import { counted } from '#shared/checks/wording'
import { Badge } from '../ui/Badge'
import { LineLink } from './LineLink'

/** The phase's requirements and decisions against its plans, and then whatever else a plan claims. */
export function Coverage({ overview: { plans, needs } }: { overview: PhaseOverview }) {
  const columns = plans.map((plan) => ({
    plan,
    lines: new Map(plan.covers.map(({ id, line }) => [id, line])),
  }))
  const defined = new Map(needs.map((need) => [need.id, need]))
  const claimed = new Set(plans.flatMap(({ covers }) => covers.map(({ id }) => id)))
  const ids = [...new Set([...defined.keys(), ...claimed])]
  const gaps = ids.filter((id) => !claimed.has(id)).length
  return (
    <section aria-label="Requirements and decisions">
      <h2>
        Requirements and decisions
        {gaps > 0 && <Badge tone="warning">{counted(gaps, 'gap')}</Badge>}
        {gaps === 0 && needs.length > 0 && <Badge tone="good">All taken up</Badge>}
      </h2>
      {ids.length === 0 ? (
        <p className="muted">ROADMAP.md gives this phase no requirements, and it has no decisions.</p>
      ) : (
        <div className="board-scroll framed">
          <table className="matrix">
            <thead>
              <tr>
                <th scope="col">Requirement or decision</th>
                {plans.map(({ id, path, title }) => (
                  <th key={path} scope="col">
                    <LineLink path={path} title={title}>
                      {id}
                    </LineLink>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {ids.map((id) => {
                const need = defined.get(id)
                return (
                  <tr key={id} data-tone={claimed.has(id) ? undefined : 'warning'}>
                    <th scope="row">
                      <div className="need">
                        {need ? (
                          <LineLink className="one-line" path={need.path} line={need.line} title={need.text}>
                            <b>{id}</b> {need.text}
                          </LineLink>
                        ) : (
                          <span className="one-line muted">
                            <b>{id}</b> Not listed for this phase
                          </span>
                        )}
                        {!claimed.has(id) && <Badge tone="warning">No plan</Badge>}
                      </div>
                    </th>
                    {columns.map(({ plan, lines }) => (
                      <td key={plan.path}>
                        {lines.has(id) && (
                          <LineLink path={plan.path} line={lines.get(id)} aria-label={`${id} in ${plan.id}`}>
                            <Check size={15} strokeWidth={2.5} aria-hidden />
                          </LineLink>
                        )}
                      </td>
                    ))}
                  </tr>
                )
              })}
            </tbody>
          </table>
        </div>
      )}
    </section>
  )
}
