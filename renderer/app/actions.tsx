import { forgetPlan } from '../identity/forget'
import { setAsideActions } from '../plans/set-aside'
import { shown } from '../plans/store'
import { findingActions, selectedFinding, sendFindings, unsent } from '../review/findings'
import { finishReview, showExport } from '../review/dialogs'
import { compose } from '../review/drafts'
import { stepThroughChanges } from '../review/comparing'
import { selectedThread, threadActions } from '../review/threads'
import { shareActions } from '../share/actions'
import { selectedStep, stepActions } from '../steps/actions'
import { copy } from '../ui/clipboard'
import { onDemand } from '../ui/on-demand'
import { complain, tell } from '../ui/toasts'
import { capitalised } from '../ui/wording'
import { connection } from './connection'
import type { ItemAction } from './item-actions'
import { focusPane, focusTab, nextPane, tabs, useLayout, type Tab } from './layout'
import { chooseAndOpen, showWait } from './navigation'
import { nextWait } from './queue'
import { native } from './route'
import { may, showDialog, useApp } from './store'
import { toolActions } from './tools'

export interface Action {
  id: string
  title: string
  key?: string
  /** Its key works only while this tab has the keyboard. The keys of Threads work in Changes too. */
  scope?: Tab
  /** The editor and the text fields answer its key themselves, and the Edit menu has its own item for it. */
  outsideFields?: boolean
  /** With none, it is always available. */
  when?(): boolean
  run(): unknown
}

export const isAvailable = (action: Action) => action.when?.() ?? true

const hasPlan = () => !!useApp.getState().open

const onSelected = <Item,>(scope: Tab, selected: () => Item | undefined, table: ItemAction<Item>[]) =>
  table.map((action): Action => ({
    ...action,
    scope,
    when() {
      const item = hasPlan() ? selected() : undefined
      return !!item && action.when(item)
    },
    run() {
      const item = selected()
      return item && action.run(item)
    },
  }))

const KeySheet = onDemand(() => import('./KeySheet').then((module) => module.KeySheet))

/** Everything that the window can be told to do. The keys and the sheet of keys come from here. */
export const actions: Action[] = [
  ...toolActions,
  {
    id: 'plans.find',
    title: 'Find a plan',
    key: 'Mod+P',
    run: () => document.getElementById('plan-filter')?.focus(),
  },
  {
    id: 'open.folder',
    title: 'Open a folder…',
    key: 'Mod+O',
    when: () => !!native,
    run: () => chooseAndOpen('folder'),
  },
  {
    id: 'open.file',
    title: 'Open a file…',
    key: 'Mod+Shift+O',
    when: () => !!native,
    run: () => chooseAndOpen('file'),
  },
  {
    id: 'queue.next',
    title: 'Go to the next waiting plan',
    key: 'Alt+W',
    when: () => !!nextWait(),
    run() {
      const wait = nextWait()
      return wait && showWait(wait)
    },
  },
  { id: 'pane.next', title: 'Go to the next pane', key: 'F6', run: () => nextPane(1) },
  { id: 'pane.previous', title: 'Go to the previous pane', key: 'Shift+F6', run: () => nextPane(-1) },
  ...tabs.map((tab, index) => ({
    id: `tab.${tab}`,
    title: `Show ${capitalised(tab)}`,
    key: `Mod+${index + 1}`,
    when: hasPlan,
    run: () => focusTab(tab),
  })),
  {
    id: 'commands',
    title: 'Go to the command line',
    key: 'Mod+J',
    when: () => hasPlan() && may('comment'),
    run: () => focusPane('commands'),
  },
  {
    id: 'review.comment',
    title: 'Comment on the whole plan',
    key: 'Alt+C',
    when: () => hasPlan() && may('comment'),
    run: () => compose({ kind: 'plan' }),
  },
  {
    id: 'changes.next',
    title: 'Go to the next change',
    key: 'Alt+N',
    when: hasPlan,
    run: () => stepThroughChanges(1),
  },
  {
    id: 'changes.previous',
    title: 'Go to the previous change',
    key: 'Alt+P',
    when: hasPlan,
    run: () => stepThroughChanges(-1),
  },
  {
    id: 'findings.send',
    title: 'Send all findings to the agent',
    key: 'Alt+A',
    when: () => hasPlan() && may('comment') && unsent(shown()).length > 0,
    run: () => sendFindings(unsent(shown())),
  },
  {
    id: 'review.finish',
    title: 'Finish the review…',
    key: 'Mod+Shift+Enter',
    when: () => hasPlan() && may('owner'),
    run: () => finishReview(),
  },
  { id: 'export', title: 'Export…', key: 'Alt+X', when: () => hasPlan() && may('owner'), run: showExport },
  { id: 'plan.copy', title: 'Copy the plan’s text', when: hasPlan, run: () => copy(shown().parse().text) },
  {
    id: 'plan.save',
    title: 'Save now',
    key: 'Mod+S',
    when: () => hasPlan() && may('owner'),
    run: () =>
      connection
        .send('plan.save', { plan: shown().id })
        .then(
          ({ state }) => state !== 'saved' && state !== 'saving' && tell('The plan is still not saved.'),
          complain,
        ),
  },
  { id: 'plan.forget', title: 'Forget this plan…', when: () => hasPlan() && may('owner'), run: forgetPlan },
  {
    id: 'plan.external',
    title: 'Open in my editor',
    key: 'Alt+O',
    when: () => hasPlan() && !!native,
    run: () => native?.openInEditor(shown().entry.path).catch(complain),
  },
  {
    id: 'steps.mode',
    title: 'Switch between Suggest and Edit',
    key: 'Alt+M',
    when: () => may('edit'),
    run: () => useLayout.setState(({ stepMode }) => ({ stepMode: stepMode === 'edit' ? 'suggest' : 'edit' })),
  },
  {
    id: 'editor.plain',
    title: 'Switch to plain source and back',
    key: 'Alt+R',
    run: () => useLayout.setState(({ plain }) => ({ plain: !plain })),
  },
  {
    id: 'notifications',
    title: 'Notify me when an agent is waiting',
    // The app needs no permission, and there each question would wait for the main process.
    when: () => !native && may('owner') && 'Notification' in window && Notification.permission === 'default',
    run: () => Notification.requestPermission(),
  },
  { id: 'keys', title: 'Show the keys', key: '?', run: () => showDialog(<KeySheet />) },
  ...setAsideActions,
  ...shareActions,
  ...onSelected('steps', selectedStep, stepActions),
  {
    id: 'history.undo',
    title: 'Undo',
    key: 'Mod+Z',
    outsideFields: true,
    when: () => hasPlan() && may('edit'),
    run: () => shown().editor.current?.undo(),
  },
  {
    id: 'history.redo',
    title: 'Redo',
    key: 'Mod+Shift+Z',
    outsideFields: true,
    when: () => hasPlan() && may('edit'),
    run: () => shown().editor.current?.redo(),
  },
  ...onSelected('threads', selectedThread, threadActions),
  ...onSelected('checks', selectedFinding, findingActions),
]

export function actionById(id: string): Action {
  const action = actions.find((each) => each.id === id)
  if (!action) throw new Error(`There is no action "${id}".`)
  return action
}
