import { useState } from 'react'
import { counted } from '#shared/checks/wording'
import type { GateFinding, GateReport } from '#shared/protocol/agents'
import { Badge, type Tone } from '../ui/Badge'
import { Banner } from '../ui/Banner'
import { Button } from '../ui/Button'
import { capitalised } from '../ui/wording'
import { useAnswer } from '../workspace/host/ask'
import { useApp } from '../workspace/store'
import { SetupChange } from './SetupChange'

const states: Record<GateReport['state'], [Tone, string]> = {
  works: ['good', 'Works'],
  broken: ['blocker', 'Would not work'],
  absent: ['neutral', 'Not set up'],
}

const tones: Record<GateFinding['level'], Tone> = { problem: 'blocker', warning: 'warning', note: 'neutral' }

const Findings = ({ findings }: { findings: GateFinding[] }) =>
  findings.map(({ level, message }) => (
    <p key={message} className="gate-finding">
      <Badge tone={tones[level]}>{capitalised(level)}</Badge>
      <span className="written">{message}</span>
    </p>
  ))

function GateCard({
  report,
  project,
  onChanged,
}: {
  report: GateReport
  project: string
  onChanged(): void
}) {
  const [change, setChange] = useState<'install' | 'remove'>()
  const { name, state, findings } = report
  const notes = findings.filter(({ level }) => level === 'note')
  const toggle = (kind: typeof change) => ({
    'aria-expanded': change === kind,
    onClick: () => setChange(change === kind ? undefined : kind),
  })
  return (
    <section className="card" aria-label={name}>
      <div className="gate-head">
        <h3>{name}</h3>
        <Badge tone={states[state][0]}>{states[state][1]}</Badge>
        <span className="spacer" />
        {state !== 'absent' && <Button {...toggle('remove')}>Remove…</Button>}
        <Button {...toggle('install')}>{state === 'works' ? 'Options…' : 'Set up…'}</Button>
      </div>
      <Findings findings={findings.filter(({ level }) => level !== 'note')} />
      {notes.length > 0 && (
        <details>
          <summary>{counted(notes.length, 'note')}</summary>
          <Findings findings={notes} />
        </details>
      )}
      {change && (
        <SetupChange
          key={change}
          {...{ report, project }}
          remove={change === 'remove'}
          onClose={(applied) => {
            setChange(undefined)
            if (applied) onChanged()
          }}
        />
      )}
    </section>
  )
}

/** The doctor's report on each agent's gate, with the ways to set it up and remove it. */
export function Agents() {
  const project = useApp((state) => state.project?.root)
  const [round, setRound] = useState(0)
  const { result, error, fresh } = useAnswer('setup.doctor', project ? { project } : undefined, round)
  const again = () => setRound((count) => count + 1)
  if (!project)
    return <p className="muted">Open a project first: some of an agent’s settings belong to it.</p>
  return (
    <>
      <div className="gate-head">
        <p className="muted">A gate makes an agent wait here for your verdict before it acts on a plan.</p>
        <span className="spacer" />
        <Button look="quiet" disabled={!fresh} onClick={again}>
          {fresh ? 'Check again' : 'Checking…'}
        </Button>
      </div>
      {error && <Banner tone="blocker">{error}</Banner>}
      {result?.map((report) => (
        <GateCard key={report.agent} {...{ report, project }} onChanged={again} />
      ))}
    </>
  )
}
