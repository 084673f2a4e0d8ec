import { useDraft } from '../drafts/drafts'
import { onDemand } from '../ui/on-demand'
import { invite } from '../workspace/host/invite'
import { native } from '../workspace/host/route'
import { usePlan } from '../workspace/plan/shown'
import { ActionButton } from '../workspace/registry/ActionButton'
import type { Feature } from '../workspace/registry/feature'
import { hasPlan, may, showDialog, useApp } from '../workspace/store'
import { NewComment } from './NewComment'
import { People } from './People'

const Guest = onDemand(() => import('./Guest').then((module) => module.Guest))
const InviteDialog = onDemand(() => import('./InviteDialog').then((module) => module.InviteDialog))
const JoinDialog = onDemand(() => import('./JoinDialog').then((module) => module.JoinDialog))
const StanceDialog = onDemand(() => import('./Stances').then((module) => module.StanceDialog))
const StanceList = onDemand(() => import('./Stances').then((module) => module.StanceList))
const UnsentWorkDialog = onDemand(() => import('./UnsentWork').then((module) => module.UnsentWorkDialog))

function Stances() {
  const given = usePlan(({ stances }) => stances.length > 0)
  const [begun] = useDraft('stance/choice')
  return (given || !!begun) && <StanceList />
}

const roles = { view: 'You can view', comment: 'You can comment', edit: 'You can edit', owner: '' }

function YourRole() {
  const words = useApp(({ you }) => you && roles[you.role])
  return words && <span>{words}</span>
}

export const shareFeature: Feature = {
  actions: [
    {
      id: 'invite',
      title: 'Invite…',
      key: 'Alt+I',
      when: () => hasPlan() && may('owner'),
      run: () => showDialog(<InviteDialog />),
    },
    {
      id: 'join',
      title: 'Join someone’s review…',
      when: () => !!native,
      run: () => showDialog(<JoinDialog />),
    },
    {
      id: 'stance',
      title: 'Approve or object…',
      key: 'Alt+V',
      when: () => hasPlan() && may('comment') && !may('owner'),
      run: () => showDialog(<StanceDialog />),
    },
    {
      id: 'unsent',
      title: 'Show unsent work…',
      when: () => !!invite && may('comment'),
      run: () => showDialog(<UnsentWorkDialog />),
    },
  ],
  items: [
    { slot: 'header', order: 10, View: People },
    { slot: 'header', order: 40, View: () => <ActionButton action="invite">Invite</ActionButton> },
    {
      slot: 'header',
      order: 50,
      View: () => (
        <ActionButton action="stance" look="primary">
          Approve or object
        </ActionButton>
      ),
    },
    { slot: 'banners', order: 80, View: Stances },
    { slot: 'banners', order: 90, View: NewComment },
    { slot: 'status', order: 20, View: YourRole },
  ],
  wrap: (app) => (invite ? <Guest invite={invite}>{app}</Guest> : app),
}
