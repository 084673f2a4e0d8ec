import { FileWarning, FolderOpen, Inbox, Unplug } from 'lucide-react'
import { Empty } from '../ui/Empty'
import { invite } from '../workspace/host/invite'
import { native } from '../workspace/host/route'
import { ActionButton } from '../workspace/registry/ActionButton'
import { useApp } from '../workspace/store'

const ways = native && (
  <>
    <ActionButton action="open.folder" look="primary">
      Open a folder…
    </ActionButton>
    <ActionButton action="open.file">Open a file…</ActionButton>
  </>
)

const firstSteps = (
  <>
    <ActionButton action="open.new" look="primary">
      New plan…
    </ActionButton>
    <ActionButton action="settings.agents">Set up an agent…</ActionButton>
    <ActionButton action="open.folder">Open another folder…</ActionButton>
  </>
)

/** Says why no plan is on the screen. */
export function NoPlan() {
  const { link, you, loading, failure, project } = useApp()
  if (!you && (link.kind === 'offline' || link.kind === 'closed'))
    return (
      <Empty
        icon={Unplug}
        title={link.kind === 'closed' ? 'The host refused this window' : 'The host cannot be reached'}
      >
        {link.reason ??
          (invite ? 'It may be away, or this invite may have ended. Trying again…' : 'Trying again…')}
      </Empty>
    )
  if (failure)
    return (
      <Empty icon={FileWarning} title={failure.title} ways={ways}>
        {failure.message}
      </Empty>
    )
  if (loading && link.kind === 'offline')
    return (
      <Empty icon={Unplug} title="This plan is not here yet">
        It opens once the host can be reached.
      </Empty>
    )
  if (loading) return <div className="loading" role="progressbar" aria-label="Opening" />
  if (you?.role !== 'owner')
    return (
      <Empty icon={Inbox} title="Nothing is shared with you">
        Ask for a new invite.
      </Empty>
    )
  return project ? (
    <Empty icon={Inbox} title={`No plans in ${project.name}`} ways={firstSteps}>
      Planroom looks in <code>.planning</code>, <code>docs/plans</code> and the folders where agents keep
      their plans. A new one shows up here by itself, and any Markdown file can be opened by name.
    </Empty>
  ) : (
    <Empty icon={FolderOpen} title="Open a project" ways={ways}>
      {native
        ? 'Choose a project’s folder, or a single plan.'
        : 'Run “planroom serve” in a project for its link.'}{' '}
      A plan that an agent sends for review shows up here by itself.
    </Empty>
  )
}
