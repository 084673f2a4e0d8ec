import { onDemand } from '../ui/on-demand'
import { showBoard } from './navigation'
import { may, showDialog, useApp } from './store'

const NewPlanDialog = onDemand(() =>
  import('../authoring/NewPlanDialog').then((module) => module.NewPlanDialog),
)
const Palette = onDemand(() => import('../palette/Palette').then((module) => module.Palette))
const Search = onDemand(() => import('../palette/Search').then((module) => module.Search))
const Settings = onDemand(() => import('../settings/Settings').then((module) => module.Settings))

const ownsProject = () => may('owner') && !!useApp.getState().project
const shownPhase = () => useApp.getState().open?.getState().entry.phase

/** The actions that open a tool. Each tool's code is loaded when it is first used. */
export const toolActions = [
  {
    id: 'open.new',
    title: 'New plan…',
    key: 'Mod+N',
    when: ownsProject,
    run: () => showDialog(<NewPlanDialog />),
  },
  { id: 'palette', title: 'Run a command…', key: 'Mod+K', run: () => showDialog(<Palette />) },
  {
    id: 'search',
    title: 'Search all plans…',
    key: 'Mod+Shift+F',
    when: ownsProject,
    run: () => showDialog(<Search />),
  },
  {
    id: 'board',
    title: 'Show the phase board',
    key: 'Alt+B',
    when: () => may('owner') && !!shownPhase(),
    run: () => showBoard(shownPhase() ?? ''),
  },
  {
    id: 'settings',
    title: 'Settings…',
    key: 'Mod+,',
    when: () => may('owner'),
    run: () => showDialog(<Settings start="general" />),
  },
  {
    id: 'settings.agents',
    title: 'Set up an agent…',
    when: () => may('owner'),
    run: () => showDialog(<Settings start="agents" />),
  },
]
