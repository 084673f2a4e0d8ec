import { ChevronDown, ChevronUp, FileCheck } from 'lucide-react'
import { Button } from '../ui/Button'
import { Markdown } from '../ui/markdown/Markdown'
import { useLayout } from '../workspace/layout'
import { openFile } from '../workspace/open-file'
import { usePlan } from '../workspace/plan/shown'
import { useMay } from '../workspace/store'
import { labelOf } from './field-names'
import { Fields } from './Fields'

const inOneLine = new Set(['wave', 'depends_on', 'requirements', 'risk', 'time', 'file_count'])
const alwaysShown = new Set(['kill_condition', 'user_setup'])

/** What stands above the steps. The long lists are behind a fold. */
export function Overview() {
  const overview = usePlan(({ plan }) => plan.overview)
  const hasSteps = usePlan(({ plan }) => plan.steps.length > 0)
  const hasHeadings = usePlan(({ plan }) => plan.headings.length > 0)
  const summary = usePlan(({ entry }) => entry.summary)
  const owns = useMay('owner')
  const unfolded = useLayout((layout) => layout.overview)
  const objective = overview.find(({ name }) => name === 'objective')
  const line = overview.filter(({ name }) => inOneLine.has(name))
  const rest = overview.filter((field) => field !== objective && !inOneLine.has(field.name))
  const folded = [...new Set(rest.filter(({ name }) => !alwaysShown.has(name)).map(({ name }) => name))]
  return (
    <section className="overview" aria-label="Overview">
      {objective && (
        <p className={unfolded ? 'written' : 'clamped'}>
          <Markdown text={objective.value} />
        </p>
      )}
      {line.length > 0 && (
        <p className="muted">{line.map(({ name, value }) => `${labelOf(name)} ${value}`).join(' · ')}</p>
      )}
      <Fields fields={rest.filter(({ name }) => unfolded || alwaysShown.has(name))} />
      <div className="card-buttons">
        {folded.length > 0 && (
          <Button
            look="quiet"
            icon={unfolded ? ChevronUp : ChevronDown}
            aria-expanded={unfolded}
            onClick={() => useLayout.setState({ overview: !unfolded })}
          >
            {unfolded ? 'Less' : folded.map(labelOf).join(' · ')}
          </Button>
        )}
        {summary && owns && (
          <Button look="link" icon={FileCheck} title={summary} onClick={() => void openFile(summary)}>
            Open its SUMMARY
          </Button>
        )}
      </div>
      {!hasSteps && (
        <p className="muted">
          No steps were found{hasHeadings ? ', so this is the plan’s outline' : ''}. You can comment on any of
          its text.
        </p>
      )}
    </section>
  )
}
