import { native } from '../app/route'
import { may, showDialog, useApp } from '../app/store'
import { usePlan } from '../plans/store'
import { onDemand } from '../ui/on-demand'
import { invite } from './invite'

const InviteDialog = onDemand(() => import('./InviteDialog').then((module) => module.InviteDialog))
const JoinDialog = onDemand(() => import('./JoinDialog').then((module) => module.JoinDialog))
const StanceDialog = onDemand(() => import('./Stances').then((module) => module.StanceDialog))
const StanceList = onDemand(() => import('./Stances').then((module) => module.StanceList))
const UnsentWorkDialog = onDemand(() => import('./UnsentWork').then((module) => module.UnsentWorkDialog))

export const Stances = () =>
  usePlan(({ stances, drafts }) => stances.length > 0 || 'stance/choice' in drafts) && <StanceList />

const hasPlan = () => !!useApp.getState().open

export const shareActions = [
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
]
