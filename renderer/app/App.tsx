import { PlanList } from '../plans/PlanList'
import { PlanView } from '../plans/PlanView'
import { PlanContext } from '../plans/store'
import { Toasts } from '../ui/toasts'
import { AppBanners } from './AppBanners'
import { Header } from './Header'
import { NoPlan } from './NoPlan'
import { Panel } from './Panel'
import { SidePane } from './SidePane'
import { StatusBar } from './StatusBar'
import { useApp } from './store'
import './app.css'

const ShownDialog = () => useApp((state) => state.dialog)

export function App() {
  const open = useApp((state) => state.open)
  return (
    <PlanContext value={open}>
      <div className="app">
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
