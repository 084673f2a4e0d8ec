import type { ReactNode } from 'react'
import { create } from 'zustand'
import type { ConnectionState } from '#shared/client/connection'
import type { Wait } from '#shared/protocol/agents'
import type { Preferences, ProjectView } from '#shared/protocol/plans'
import { hasRole } from '#shared/protocol/roles'
import type { Person, Role } from '#shared/review/model'
import type { PlanStore } from './plan-state'

interface AppState {
  link: ConnectionState
  /** Absent until the host has answered, as are the preferences. */
  you?: Person
  preferences?: Preferences
  notices: string[]
  queue: Wait[]
  project?: ProjectView
  /** The id of the plan or page that was last asked for. */
  selected?: string
  /** The plan on the screen. */
  open?: PlanStore
  /** What a feature shows in place of a plan, such as a phase's board. */
  page?: { id: string; view: ReactNode }
  /** A project or plan is on its way. */
  loading: boolean
  /** What could not be opened, and why. */
  failure?: { title: string; message: string }
  dialog?: ReactNode
}

export const useApp = create<AppState>(() => ({
  link: { kind: 'connecting' },
  notices: [],
  queue: [],
  loading: true,
}))

/** Whether this person has at least that role. */
export const may = (role: Role, { you } = useApp.getState()) => !!you && hasRole(you, role)

export const hasPlan = () => !!useApp.getState().open

export const ownsProject = () => may('owner') && !!useApp.getState().project

export const useMay = (role: Role) => useApp((state) => may(role, state))

/** The plan's wait that is still waiting, or else its latest one. */
export const waitFor = (plan: string, { queue } = useApp.getState()) =>
  queue.find((wait) => wait.plan === plan && wait.state === 'waiting') ??
  queue.findLast((wait) => wait.plan === plan)

/** One dialog or menu shows at a time, and the window's shortcuts are off while it does. */
export const showDialog = (dialog: ReactNode) => useApp.setState({ dialog })

export const closeDialog = () => showDialog(undefined)
