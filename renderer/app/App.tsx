import { useMediaQuery } from '@base-ui/react/unstable-use-media-query'
import { ToastArea } from '../ui/ToastArea'
import { PlanContext } from '../workspace/plan/shown'
import { Slot } from '../workspace/registry/Slot'
import { useApp } from '../workspace/store'
import { Header } from './Header'
import { NoPlan } from './NoPlan'
import { Panels } from './Panels'
import { PlanView } from './PlanView'
import { ShownDialog } from './ShownDialog'
import { SidePane } from '../workspace/SidePane'
import { StatusBar } from './StatusBar'
import './app.css'
import './phone.css'

export function App() {
  const open = useApp((state) => state.open)
  const page = useApp((state) => state.page)
  const isNarrow = useMediaQuery('(width < 1050px)', { noSsr: true })
  return (
    <PlanContext value={open}>
      <div className="app" data-plan={!!open || undefined} data-narrow={isNarrow || undefined}>
        <SidePane side="plans" label="Plans">
          <Slot name="sidebar" />
        </SidePane>
        {open ? (
          <main key={open.getState().id}>
            <Header />
            <Slot name="notices" />
            <div className="workspace">
              <PlanView />
              <Slot name="beside" />
              <SidePane side="panel" label="Review">
                <Panels />
              </SidePane>
            </div>
          </main>
        ) : page ? (
          page.view
        ) : (
          <main>
            <Slot name="notices" />
            <NoPlan />
          </main>
        )}
        <StatusBar />
      </div>
      <ShownDialog />
      <ToastArea />
    </PlanContext>
  )
}
