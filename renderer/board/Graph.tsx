import { useMemo, useState } from 'react'
import type { PhaseOverview, PhasePlan } from '#shared/checks/model'
import { counted } from '#shared/checks/wording'
import type { PlanEntry } from '#shared/protocol/plans'
import { Badge } from '../ui/Badge'
import { focusTab } from '../workspace/layout'
import { showPlan } from '../workspace/navigation'
import { openFile } from '../workspace/open-file'
import { StateBadge } from '../workspace/plan/labels'
import { useApp, waitFor } from '../workspace/store'
import { card, layOut, type Edge } from './layout'
import { LineLink } from './LineLink'

interface CardProps {
  plan: PhasePlan
  entry?: PlanEntry
  /** The first of its files that another plan of its wave writes too. */
  clash?: PhasePlan['files'][number]
}

function PlanCard({ plan, entry, clash }: CardProps) {
  const { id, path, title, dependsOn, declaredWave, effectiveWave } = plan
  const waiting = useApp((state) => !!entry && waitFor(entry.id, state)?.state === 'waiting')
  const after = `After ${[...new Set(dependsOn.map((need) => need.id))].join(', ')}`
  const blockers = (entry?.stage === 'live' && entry.blockers) || 0
  const misplaced =
    declaredWave !== undefined && effectiveWave !== undefined && declaredWave !== effectiveWave
  return (
    <>
      <div className="board-card-head">
        <b className="one-line">{id}</b>
        {dependsOn[0] && (
          <LineLink className="one-line muted" title={after} path={path} line={dependsOn[0].line}>
            {after}
          </LineLink>
        )}
        <span className="spacer" />
        {waiting ? (
          <Badge tone="accent">Waiting</Badge>
        ) : (
          entry && <StateBadge entry={entry} long={entry.state === 'draft'} />
        )}
      </div>
      <LineLink className="board-card-title" path={path} title={title} aria-label={`${id} ${title}`}>
        <span className="clamped">{title || 'Untitled'}</span>
      </LineLink>
      <div className="board-marks">
        {entry && blockers > 0 && (
          <button
            type="button"
            className="line-link"
            onClick={() => void showPlan(entry.id).then(() => focusTab('checks'))}
          >
            <Badge tone="blocker">{counted(blockers, 'blocker')}</Badge>
          </button>
        )}
        {plan.onCycle && (
          <LineLink path={path} line={dependsOn[0]?.line}>
            <Badge tone="blocker">Cycle</Badge>
          </LineLink>
        )}
        {clash && (
          <LineLink path={path} line={clash.line} title={`Another plan of its wave writes ${clash.path}`}>
            <Badge tone="blocker">Clash</Badge>
          </LineLink>
        )}
        {misplaced && (
          <LineLink
            path={path}
            line={plan.waveLine}
            title={`It says wave ${declaredWave}, but by its dependencies it runs in wave ${effectiveWave}`}
          >
            <Badge tone="warning">Says wave {declaredWave}</Badge>
          </LineLink>
        )}
        {!blockers && !plan.onCycle && !clash && !misplaced && (
          <span className="muted">{counted(plan.files.length, 'file')}</span>
        )}
      </div>
    </>
  )
}

const edgeTones = ['neutral', 'accent', 'blocker'] as const

export function Graph({ overview, entries }: { overview: PhaseOverview; entries: Map<string, PlanEntry> }) {
  const { columns, edges, width, height } = useMemo(() => layOut(overview.plans), [overview])
  const [lit, setLit] = useState<string>()
  const toneOf = ({ from, to }: Edge) =>
    from.plan.onCycle && to.plan.onCycle
      ? 'blocker'
      : from.plan.path === lit || to.plan.path === lit
        ? 'accent'
        : 'neutral'
  const clashOf = ({ id, files }: PhasePlan) => {
    const shared = new Set(overview.clashes.flatMap(({ file, plans }) => (plans.includes(id) ? file : [])))
    return files.find(({ path }) => shared.has(path))
  }
  return (
    <div className="board-scroll">
      <div className="graph" style={{ width, height }}>
        <svg width={width} height={height} aria-hidden>
          {edgeTones.map((tone) => (
            <g key={tone} data-tone={tone}>
              <marker id={`arrow-${tone}`} markerWidth="6" markerHeight="6" refX="4.5" refY="3" orient="auto">
                <path d="M0 0.5L5 3L0 5.5z" />
              </marker>
              {edges.map(
                (edge, index) =>
                  toneOf(edge) === tone && (
                    <path
                      key={index}
                      d={edge.path}
                      markerEnd={`url(#arrow-${tone})`}
                      onClick={() => void openFile(edge.to.plan.path, edge.line)}
                    />
                  ),
              )}
            </g>
          ))}
        </svg>
        {columns.map(({ wave, x, nodes }) => {
          const name = wave === undefined ? 'Cannot run' : `Wave ${wave}`
          return (
            <div key={name} role="group" aria-label={name}>
              <h3 className="eyebrow" style={{ left: x }}>
                {name}
              </h3>
              {nodes.map(({ plan, y }) => (
                <article
                  key={plan.path}
                  className="board-card"
                  aria-label={plan.id}
                  style={{ ...card, left: x, top: y }}
                  onPointerEnter={() => setLit(plan.path)}
                  onPointerLeave={() => setLit(undefined)}
                  onFocus={() => setLit(plan.path)}
                  onBlur={() => setLit(undefined)}
                >
                  <PlanCard plan={plan} entry={entries.get(plan.path)} clash={clashOf(plan)} />
                </article>
              ))}
            </div>
          )
        })}
      </div>
    </div>
  )
}
