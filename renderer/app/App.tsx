import { PlanList } from '../plans/PlanList'
import { PlanView } from '../plans/PlanView'
import { PlanContext } from '../plans/store'
import { onDemand } from '../ui/on-demand'
import { Toasts } from '../ui/toasts'
import { AppBanners } from './AppBanners'
import { Header } from './Header'
import { NoPlan } from './NoPlan'
import { Panel } from './Panel'
import { ShownDialog } from './ShownDialog'
import { SidePane } from './SidePane'
import { StatusBar } from './StatusBar'
import { useApp } from './store'
import './app.css'
import './phone.css'

const Board = onDemand(() => import('../board/Board').then((module) => module.Board))

export function App() {
  const open = useApp((state) => state.open)
  const board = useApp((state) => state.board)
  return (
    <PlanContext value={open}>
      <div className="app" data-plan={!!open || undefined}>
        <SidePane side="plans" label="Plans">
          <PlanList />
        </SidePane>
        {open ? (
          <main key={open.getState().id}>
            <Header />
            <AppBanners />
            <div className="workspace">
              <PlanView />
              <SidePane side="panel" label="Review">
                <Panel />
              </SidePane>
            </div>
          </main>
        ) : board ? (
          <Board key={board} phase={board} />
        ) : (
          <main>
            <AppBanners />
            <NoPlan />
          </main>
        )}
        <StatusBar />
      </div>
      <ShownDialog />
      <Toasts />
    </PlanContext>
  )
}
